package et.demo.move;

import et.demo.unit.Position;
import et.demo.unit.TimerIds;
import et.system.AwakeSystem2;
import et.system.ObjectSystem;
import et.timer.TimerComponent;
import java.util.List;

@ObjectSystem
final class WalkSystem implements AwakeSystem2<Walk, List<Position>, Double> {
    @Override
    public void awake(Walk self, List<Position> path, Double speed) {
        self.path.addAll(path);
        self.metresPerStep = speed * Walk.STEP_MILLIS / 1000;
        TimerComponent.of(self).newFixedRateTimer(Walk.STEP_MILLIS, TimerIds.MOVE, self);
    }
}
