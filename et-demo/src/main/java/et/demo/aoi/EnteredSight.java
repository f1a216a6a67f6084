package et.demo.aoi;

import et.demo.unit.Unit;

/** {@code unit} has come within sight of {@code watcher}. Sight is mutual, and one event speaks for both. */
public record EnteredSight(Unit watcher, Unit unit) {}
