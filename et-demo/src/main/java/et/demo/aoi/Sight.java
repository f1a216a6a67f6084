package et.demo.aoi;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Unit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts its unit on the map's {@link Grid}. */
@ComponentOf(Unit.class)
public final class Sight extends Entity {
    private @Nullable Cell cell;

    /** The other units in this one's cell and the eight around it. */
    public List<Unit> neighbours() {
        List<Unit> seen = scene().requireComponent(Grid.class).seenOnlyFrom(cell, null);
        seen.remove(parent(Unit.class));
        return seen;
    }

    void moveTo(@Nullable Cell target) {
        Cell from = cell;
        if (!Objects.equals(from, target)) {
            cell = target;
            scene().requireComponent(Grid.class).move(parent(Unit.class), from, target);
        }
    }
}
