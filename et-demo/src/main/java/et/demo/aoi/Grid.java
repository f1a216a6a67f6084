package et.demo.aoi;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.MapScene;
import et.demo.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows which units of a map stand in which cell. */
@ComponentOf(MapScene.class)
public final class Grid extends Entity {
    private final Map<Cell, Set<Unit>> cells = new HashMap<>();

    /** Null stands for off the map. */
    void move(Unit unit, @Nullable Cell from, @Nullable Cell to) {
        if (from != null) {
            cells.computeIfPresent(from, (cell, units) -> units.remove(unit) && units.isEmpty() ? null : units);
        }
        List<Unit> lost = seenOnlyFrom(from, to);
        List<Unit> met = seenOnlyFrom(to, from);
        if (to != null) {
            cells.computeIfAbsent(to, cell -> new LinkedHashSet<>()).add(unit);
        }
        // The grid is whole again before any handler runs.
        lost.forEach(watcher -> publish(new LeftSight(watcher, unit)));
        met.forEach(watcher -> publish(new EnteredSight(watcher, unit)));
    }

    List<Unit> seenOnlyFrom(@Nullable Cell here, @Nullable Cell notThere) {
        List<Unit> seen = new ArrayList<>();
        for (Cell cell : here == null ? List.<Cell>of() : here.inSight()) {
            if (notThere == null || !notThere.sees(cell)) {
                seen.addAll(cells.getOrDefault(cell, Set.of()));
            }
        }
        return seen;
    }
}
