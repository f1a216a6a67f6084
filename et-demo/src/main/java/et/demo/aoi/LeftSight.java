package et.demo.aoi;

import et.demo.unit.Unit;

/** {@code unit} has gone out of sight of {@code watcher}, or left the map. One event speaks for both. */
public record LeftSight(Unit watcher, Unit unit) {}
