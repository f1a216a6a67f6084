package et.demo.aoi;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.MapScene;
import et.demo.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows which units of a map stand in which cell. */
@ComponentOf(MapScene.class)
public final class Grid extends Entity {
    private final Map<Long, List<Unit>> cells = new HashMap<>();

    /** Null stands for off the map. */
    void move(Unit unit, @Nullable Cell from, @Nullable Cell to) {
        if (from != null) {
            cells.computeIfPresent(from.key(), (key, units) -> units.remove(unit) && units.isEmpty() ? null : units);
        }
        List<Unit> lost = seenOnlyFrom(from, to);
        List<Unit> met = seenOnlyFrom(to, from);
        if (to != null) {
            cells.computeIfAbsent(to.key(), key -> new ArrayList<>(2)).add(unit);
        }
        // The grid is whole again before any handler runs.
        lost.forEach(watcher -> publish(new LeftSight(watcher, unit)));
        met.forEach(watcher -> publish(new EnteredSight(watcher, unit)));
    }

    List<Unit> seenOnlyFrom(@Nullable Cell here, @Nullable Cell notThere) {
        List<Unit> seen = new ArrayList<>();
        if (here == null) {
            return seen;
        }
        for (int column = here.column() - 1; column <= here.column() + 1; column++) {
            for (int row = here.row() - 1; row <= here.row() + 1; row++) {
                if (notThere == null || !notThere.sees(column, row)) {
                    seen.addAll(cells.getOrDefault(Cell.key(column, row), List.of()));
                }
            }
        }
        return seen;
    }
}
