package et.demo.poison;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Unit;

/** Hurts its unit at every interval, for as long as both last. Add it with the damage. */
@ComponentOf(Unit.class)
public final class Poison extends Entity {
    public static final long INTERVAL_MILLIS = 300;

    int damage;
}
