package et.demo.view;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Position;
import et.demo.unit.Unit;

/** Stands in for a unit's sprite. */
@ComponentOf(Unit.class)
public final class View extends Entity {
    private Position drawnAt = new Position(0, 0);
    private int redraws;

    void drawAt(Position position) {
        drawnAt = position;
        redraws++;
    }

    public Position drawnAt() {
        return drawnAt;
    }

    public int redraws() {
        return redraws;
    }
}
