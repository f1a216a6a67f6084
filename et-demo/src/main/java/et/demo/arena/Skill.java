package et.demo.arena;

import java.util.List;

/** What a bot can cast. */
public enum Skill {
    STRIKE(600, 10),

    /** Also poisons the target. */
    VENOM(1500, 2),

    /** Also freezes the target. */
    FROST(2500, 15);

    static final List<Skill> ALL = List.of(values());

    public final long chargeMillis;
    public final int damage;

    Skill(long chargeMillis, int damage) {
        this.chargeMillis = chargeMillis;
        this.damage = damage;
    }
}
