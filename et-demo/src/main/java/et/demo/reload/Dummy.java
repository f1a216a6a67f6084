package et.demo.reload;

import et.core.Entity;
import et.demo.unit.TimerIds;
import et.event.Invoke;
import et.system.AwakeSystem2;
import et.system.ObjectSystem;
import et.timer.ATimer;
import et.timer.TimerComponent;

/** A training dummy that is struck once a second. It is public because the rules come from another class loader. */
public final class Dummy extends Entity {
    private static final int FORCE = 10;

    private String name = "";
    private int armour;
    private int health = 100;

    public int armour() {
        return armour;
    }

    public void hurt(int damage) {
        health -= damage;
    }

    @Override
    public String toString() {
        return name + " has " + health;
    }

    @ObjectSystem
    static final class Awake implements AwakeSystem2<Dummy, String, Integer> {
        @Override
        public void awake(Dummy self, String name, Integer armour) {
            self.name = name;
            self.armour = armour;
            TimerComponent.of(self).newFixedRateTimer(1000, TimerIds.SWING, self);
        }
    }

    @Invoke(TimerIds.SWING)
    static final class Swing extends ATimer<Dummy> {
        @Override
        protected void run(Dummy self) {
            self.publish(new Blow(self, FORCE));
        }
    }
}
