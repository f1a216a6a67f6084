package et.demo.move;

import et.demo.unit.Position;
import et.demo.unit.TimerIds;
import et.demo.unit.Unit;
import et.event.Invoke;
import et.timer.ATimer;

@Invoke(TimerIds.MOVE)
final class TakeStep extends ATimer<Walk> {
    @Override
    protected void run(Walk self) {
        Unit unit = self.parent(Unit.class);
        Position goal = self.path.peek();
        if (goal == null) {
            self.dispose(); // The timer ends with it.
            unit.publish(new Arrived(unit));
            return;
        }
        Position next = unit.position().towards(goal, self.metresPerStep);
        if (next.equals(goal)) {
            self.path.remove();
        }
        unit.moveTo(next);
    }
}
