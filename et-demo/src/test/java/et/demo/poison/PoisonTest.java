package et.demo.poison;

import static org.assertj.core.api.Assertions.assertThat;

import et.demo.WithMap;
import et.demo.unit.Unit;
import et.event.EventSystem;
import org.junit.jupiter.api.Test;

class PoisonTest extends WithMap {
    private final Unit goblin = unitAt(0, 0);
    private final Health health = goblin.addComponent(Health.class, 20);

    PoisonTest() {
        super("et.demo.poison");
        goblin.addComponent(Poison.class, 6);
    }

    @Test
    void poisonHurtsAtEachInterval() {
        test.advance(3 * Poison.INTERVAL_MILLIS - 1);

        assertThat(health.points()).isEqualTo(8);
    }

    @Test
    void theUnitDiesOnceAndItsPoisonEndsWithIt() {
        assertThat(test.advanceUntil(goblin::isDisposed, 10_000)).isEqualTo(4 * Poison.INTERVAL_MILLIS);

        assertThat(health.points()).isZero();
        assertThat(test.events(Died.class)).containsExactly(new Died(goblin));
        assertThat(armedTimers()).isZero();
    }

    @Test
    void aCureEndsTheHits() {
        test.advance(Poison.INTERVAL_MILLIS);
        goblin.removeComponent(Poison.class);

        test.advance(10_000);

        assertThat(test.events(Hit.class)).containsExactly(new Hit(goblin, 6));
    }

    @Test
    void aStallCostsOneHit() {
        test.jump(10 * Poison.INTERVAL_MILLIS);

        assertThat(health.points()).isEqualTo(14);
    }

    @Test
    void aHitOnTheDyingKillsNoSecondTime() {
        EventSystem.of(map).subscribe(Died.class, died -> map.publish(new Hit(goblin, 1)));

        map.publish(new Hit(goblin, 100));

        assertThat(test.events(Died.class)).hasSize(1);
    }
}
