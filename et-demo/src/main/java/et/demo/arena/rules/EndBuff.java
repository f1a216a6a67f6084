package et.demo.arena.rules;

import et.core.Entity;
import et.demo.unit.TimerIds;
import et.event.Invoke;
import et.timer.ATimer;

@Invoke(TimerIds.BUFF_END)
final class EndBuff extends ATimer<Entity> {
    @Override
    protected void run(Entity buff) {
        buff.dispose();
    }
}
