package game.rules;

import et.system.AwakeSystem1;
import et.system.ObjectSystem;
import et.timer.TimerComponent;

@ObjectSystem
final class PoisonSystem implements AwakeSystem1<Poison, Integer> {
    @Override
    public void awake(Poison self, Integer damage) {
        self.damage = damage;
        TimerComponent.of(self).newRepeatedTimer(1000, PoisonTick.ID, self);
    }
}
