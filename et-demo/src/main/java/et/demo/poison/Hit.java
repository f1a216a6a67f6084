package et.demo.poison;

import et.demo.unit.Unit;

/** Asks for damage to be dealt. */
public record Hit(Unit target, int damage) {}
