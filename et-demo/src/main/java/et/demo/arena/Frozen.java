package et.demo.arena;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Unit;

/** While a bot has this buff, it neither walks nor casts. */
@ComponentOf(Unit.class)
public final class Frozen extends Entity {}
