package et.demo.battle;

import et.core.Entity;
import et.rule.Blackboard;
import et.system.AwakeSystem3;
import et.system.ObjectSystem;

/** Anyone in the fight. The numbers are on a blackboard, so that conditions can read them as {@code context.hp}. */
final class Fighter extends Entity {
    private final Blackboard stats = new Blackboard();
    private String name = "";

    String name() {
        return name;
    }

    Blackboard stats() {
        return stats;
    }

    long hp() {
        return stats.get(Facts.HP);
    }

    long power() {
        return stats.get(Facts.POWER);
    }

    void changeHp(long change) {
        stats.set(Facts.HP, Math.max(0, hp() + change));
    }

    void empower(long amount) {
        stats.set(Facts.POWER, power() + amount);
    }

    @ObjectSystem
    static final class Spawn implements AwakeSystem3<Fighter, String, Integer, Integer> {
        @Override
        public void awake(Fighter self, String name, Integer hp, Integer power) {
            self.name = name;
            self.stats.set(Facts.HP, hp.longValue()).set(Facts.POWER, power.longValue());
            self.addComponent(View.class);
        }
    }
}
