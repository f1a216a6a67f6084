package et.demo.poison;

import et.demo.unit.TimerIds;
import et.system.AwakeSystem1;
import et.system.ObjectSystem;
import et.timer.TimerComponent;

@ObjectSystem
final class PoisonSystem implements AwakeSystem1<Poison, Integer> {
    @Override
    public void awake(Poison self, Integer damage) {
        self.damage = damage;
        TimerComponent.of(self).newRepeatedTimer(Poison.INTERVAL_MILLIS, TimerIds.POISON, self);
    }
}
