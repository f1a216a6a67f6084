package et.demo.move;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import java.util.ArrayDeque;

/** Stays on a unit while it walks. Add it with a path and a speed in metres a second. */
@ComponentOf(Unit.class)
public final class Walk extends Entity {
    static final long STEP_MILLIS = 100;

    final ArrayDeque<Position> path = new ArrayDeque<>();
    double metresPerStep;
}
