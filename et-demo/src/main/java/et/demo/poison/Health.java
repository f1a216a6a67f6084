package et.demo.poison;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Unit;
import et.system.AwakeSystem1;
import et.system.ObjectSystem;

/** Add it with a number of hit points. */
@ComponentOf(Unit.class)
public final class Health extends Entity {
    int points;

    public int points() {
        return points;
    }

    @ObjectSystem
    static final class Awake implements AwakeSystem1<Health, Integer> {
        @Override
        public void awake(Health self, Integer points) {
            self.points = points;
        }
    }
}
