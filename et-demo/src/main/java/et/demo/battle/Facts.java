package et.demo.battle;

import et.rule.Key;

/** The numbers that a skill's condition may name. */
final class Facts {
    static final Key.OfLong DAMAGE = Key.ofLong("damage");
    static final Key.OfLong SKILL = Key.ofLong("skill");
    static final Key.OfLong CRITICAL = Key.ofLong("critical");
    static final Key.OfLong HP = Key.ofLong("hp");
    static final Key.OfLong POWER = Key.ofLong("power");

    private Facts() {}
}
