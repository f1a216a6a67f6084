package et.demo.arena;

import et.core.ComponentOf;
import et.core.Entity;
import et.demo.unit.Unit;
import org.jspecify.annotations.Nullable;

/** Plays a unit: it wanders, and casts at a foe in sight whenever its next skill has charged. */
@ComponentOf(Unit.class)
public final class Bot extends Entity {
    public static final int HIT_POINTS = 200;
    public static final long RESPAWN_MILLIS = 1000;

    public Skill nextSkill = Skill.STRIKE;
    public long chargedMillis;
    private @Nullable Unit foe;

    public @Nullable Unit foe() {
        return foe;
    }

    /** It stays with the first foe that it meets, for as long as that one is in sight. */
    public void meet(Unit other) {
        if (foe == null) {
            foe = other;
        }
    }

    public void lose(Unit other) {
        if (foe == other) {
            foe = null;
        }
    }
}
