package et.demo.poison;

import et.demo.unit.Unit;

/** A unit has run out of hit points, and is about to be disposed. */
public record Died(Unit unit) {}
