package et.demo.move;

import et.demo.unit.Unit;

/** A unit has reached the end of its path. */
public record Arrived(Unit unit) {}
