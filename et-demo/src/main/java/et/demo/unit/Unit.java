package et.demo.unit;

import et.core.Entity;
import et.system.AwakeSystem2;
import et.system.ObjectSystem;

/** Anything that stands on a map. Its abilities are its components. */
public final class Unit extends Entity {
    private String name = "";
    private Position position = new Position(0, 0);

    public String name() {
        return name;
    }

    public Position position() {
        return position;
    }

    public void moveTo(Position target) {
        Position from = position;
        position = target;
        publish(new ChangePosition(this, from));
    }

    @ObjectSystem
    static final class Awake implements AwakeSystem2<Unit, String, Position> {
        @Override
        public void awake(Unit self, String name, Position position) {
            self.name = name;
            self.position = position;
        }
    }
}
