package et.demo.battle;

import et.rule.Condition;

/** One row of the skill table. A skill id of 0 stands for any skill. */
record Passive(EventType event, int skillId, Condition condition, Effect effect, int amount) {
    enum Effect {
        HEAL,
        EMPOWER,
        STRIKE
    }
}
