package et.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.Et;
import et.core.World;
import et.event.EventSystem;
import et.rule.Blackboard;
import et.rule.Condition;
import et.rule.GameEvent;
import et.rule.Key;
import et.rule.RelationOp;
import et.rule.Value;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

class ConditionsExampleTest {
    static final Key.OfLong DAMAGE = Key.ofLong("damage");
    static final Key.OfLong HP = Key.ofLong("hp");
    static final int HURT = 2;

    @Test
    void aListenerIsFilteredByADesignersCondition() {
        try (World world = Et.builder().start()) {
            EventSystem events = EventSystem.of(world);
            var lethalBlows = new ArrayList<Long>();
            long heroId = 1;

            Blackboard hero = new Blackboard().set(HP, 80);
            Condition lethal = Condition.parse("event.damage >= context.hp", DAMAGE, HP);
            events.on(GameEvent.class)
                    .eventType(HURT)
                    .subject(heroId)
                    .filter(lethal.with(hero))
                    .subscribe(blow -> lethalBlows.add(blow.get(DAMAGE)));

            GameEvent hurt = events.acquire(GameEvent.class).route(HURT, 101, heroId);
            events.publish(world.root(), hurt.set(DAMAGE, 120));

            assertThat(lethalBlows).containsExactly(120L);
        }
    }

    @Test
    void aConditionIsBuiltInCode() {
        Value halfHp = Value.ofDouble((context, event) -> context.get(HP) / 2.0);
        Condition heavy = Condition.compare(Value.event(DAMAGE), RelationOp.GT, halfHp);
        Condition heavyAndEven = heavy.and((context, event) -> event.get(DAMAGE) % 2 == 0);

        Blackboard hero = new Blackboard().set(HP, 80);
        assertThat(heavyAndEven.test(hero, new GameEvent().set(DAMAGE, 42))).isTrue();
        assertThat(heavyAndEven.test(hero, new GameEvent().set(DAMAGE, 40))).isFalse();
    }

    @Test
    void aMisspeltKeyIsExplained() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Condition.parse("event.damge > 100", DAMAGE, HP))
                .withMessage(
                        "Cannot read the condition at column 7, near \"damge > 100\": the key \"damge\" is unknown."
                                + " The nearest known key is damage.");
    }
}
