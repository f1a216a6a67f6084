package et.rule;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.event.EventSystem;
import et.support.Allocation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class GameEventTest {
    private static final Key.OfLong DAMAGE = Key.ofLong("damage");
    private static final Key.OfLong SKILL = Key.ofLong("skill");
    private static final Key.OfLong HP = Key.ofLong("hp");
    private static final Key.OfDouble RATE = Key.ofDouble("rate");

    private final World world = Et.builder().start();
    private final EventSystem events = EventSystem.of(world);
    private long damageHeard;

    @AfterEach
    void closeWorld() {
        world.close();
    }

    private void publish(int eventType, long damage) {
        events.publish(
                world.root(),
                events.acquire(GameEvent.class)
                        .route(eventType, 101, 9001)
                        .set(DAMAGE, damage)
                        .set(SKILL, 101)
                        .set(HP, 5000)
                        .set(RATE, 0.25));
    }

    private void listen(String text) {
        Condition condition = Condition.parse(text, DAMAGE, SKILL, HP, RATE);
        events.on(GameEvent.class)
                .eventType(7)
                .childType(101)
                .subject(9001)
                .filter(condition.with(new Blackboard().set(HP, 300)))
                .subscribe(event -> damageHeard += event.get(DAMAGE));
    }

    @Test
    void aListenerHearsWhatFitsBothItsRouteAndItsCondition() {
        listen("event.damage >= context.hp");

        publish(7, 299);
        publish(7, 300);
        publish(8, 400);

        assertThat(damageHeard).isEqualTo(300);
    }

    @Test
    void aRecycledEventComesBackEmpty() {
        GameEvent first = events.acquire(GameEvent.class).route(7, 101, 9001).set(DAMAGE, 1);
        events.publish(world.root(), first);

        assertThat(events.acquire(GameEvent.class)).isSameAs(first).hasToString(new GameEvent().toString());
    }

    @Test
    void acquiringFillingPublishingAndTestingAllocatesNothing() {
        listen("event.damage > context.hp and event.skill in (101, 102) and not (event.rate > 0.5 or event.hp < 1)");
        int calls = 8_000;

        assertThat(Allocation.ofSteadyCalls(calls, () -> publish(7, 1000))).isZero();

        assertThat(damageHeard).isEqualTo(Allocation.ROUNDS * calls * 1000L);
    }
}
