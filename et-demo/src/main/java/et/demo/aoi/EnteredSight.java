package et.demo.aoi;

import et.demo.unit.Unit;

/** {@code unit} has come within sight of {@code watcher}. */
public record EnteredSight(Unit watcher, Unit unit) {}
