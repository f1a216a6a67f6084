package game.rules;

import et.event.Invoke;
import et.timer.ATimer;

@Invoke(PoisonTick.ID)
final class PoisonTick extends ATimer<Poison> {
    static final int ID = 1;

    @Override
    protected void run(Poison self) {
        self.publish(new Hit(self.parent(Unit.class), self.damage));
    }
}
