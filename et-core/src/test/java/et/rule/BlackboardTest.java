package et.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlackboardTest {
    private static final Key.OfLong DAMAGE = Key.ofLong("damage");
    private static final Key.OfDouble RATE = Key.ofDouble("rate");
    private static final Key<String> ELEMENT = Key.of("element", String.class);

    private final Blackboard board = new Blackboard();

    @Test
    void keysAreEqualByNameAndType() {
        assertThat(Key.ofLong("damage")).isEqualTo(DAMAGE).hasSameHashCodeAs(DAMAGE);
        assertThat(Key.of("element", String.class)).isEqualTo(ELEMENT);
        assertThat(DAMAGE).isNotEqualTo(Key.ofDouble("damage")).isNotEqualTo(Key.ofLong("Damage"));
    }

    @Test
    void aKeyOfANumberClassIsTheUnboxedKey() {
        board.set(Key.of("damage", Long.class), 7L).set(Key.of("rate", double.class), 0.5);

        assertThat(board.get(DAMAGE)).isEqualTo(7);
        assertThat(board.get(RATE)).isEqualTo(0.5);
        assertThat(board.get(Key.of("damage", long.class))).isEqualTo(7L);
        assertThat(Key.of("crit", boolean.class)).isEqualTo(Key.of("crit", Boolean.class));
    }

    @Test
    void aKeyNeedsANameAndAType() {
        assertThatIllegalArgumentException().isThrownBy(() -> Key.ofLong(" "));
        assertThatIllegalArgumentException().isThrownBy(() -> Key.ofDouble(null));
        assertThatIllegalArgumentException().isThrownBy(() -> Key.of("element", null));
    }

    @Test
    void keysOfOneNameAndTwoTypesHoldTwoValues() {
        board.set(DAMAGE, Long.MIN_VALUE).set(Key.ofDouble("damage"), 1.5);

        assertThat(board.get(DAMAGE)).isEqualTo(Long.MIN_VALUE);
        assertThat(board.get(Key.ofDouble("damage"))).isEqualTo(1.5);
    }

    @Test
    void getNamesTheMissingKeyAndThoseThatAreThere() {
        board.set(RATE, 1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> board.get(DAMAGE))
                .withMessageContainingAll("no damage (Long)", "rate (Double)", "getOr");
        assertThatIllegalArgumentException().isThrownBy(() -> board.get(ELEMENT));
    }

    @Test
    void getOrFallsBackOnlyForAMissingKey() {
        assertThat(board.getOr(DAMAGE, 3)).isEqualTo(3);
        assertThat(board.getOr(RATE, 0.25)).isEqualTo(0.25);
        assertThat(board.getOr(ELEMENT, null)).isNull();

        board.set(DAMAGE, 0).set(RATE, Double.NaN).set(ELEMENT, "fire");

        assertThat(board.getOr(DAMAGE, 3)).isZero();
        assertThat(board.getOr(RATE, 0.25)).isNaN();
        assertThat(board.getOr(ELEMENT, "ice")).isEqualTo("fire");
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void aNullOrForeignValueIsRefusedAndChangesNothing() {
        board.set(ELEMENT, "fire");

        assertThatIllegalArgumentException().isThrownBy(() -> board.set(ELEMENT, null));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> board.set((Key) ELEMENT, List.of()))
                .withMessageContaining("element (String)");
        assertThatIllegalArgumentException().isThrownBy(() -> board.has(null));
        assertThat(board).hasToString("{element=fire}");
    }

    @Test
    void itPrintsItsContentsByNameEvenWhenItHoldsItself() {
        board.set(RATE, 0.5).set(DAMAGE, 120).set(Key.of("cause", Blackboard.class), board);

        assertThat(board).hasToString("{cause={...}, damage=120, rate=0.5}");
    }

    @Test
    void itAgreesWithAMapThroughGrowthRemovalAndClearing() {
        List<Key<?>> keys = IntStream.range(0, 60)
                .<Key<?>>mapToObj(i -> i % 2 == 0 ? Key.ofLong("k" + i / 2) : Key.of("k" + i / 2, String.class))
                .toList();
        var expected = new HashMap<Key<?>, Object>();
        var random = new Random(4);
        for (long step = 0; step < 3000; step++) {
            Key<?> key = keys.get(random.nextInt(keys.size()));
            if (random.nextInt(300) == 0) {
                board.clear();
                expected.clear();
            } else if (random.nextBoolean()) {
                assertThat(board.remove(key)).isEqualTo(expected.remove(key) != null);
            } else if (key instanceof Key.OfLong number) {
                board.set(number, step);
                expected.put(key, step);
            } else {
                board.set(Key.of(key.name(), String.class), "v" + step);
                expected.put(key, "v" + step);
            }

            var actual = new HashMap<Key<?>, Object>();
            keys.stream().filter(board::has).forEach(held -> actual.put(held, board.get(held)));
            assertThat(actual).isEqualTo(expected);
        }
    }

    @Test
    void aGameEventPrintsItsRouteAndForgetsItWhenCleared() {
        GameEvent event = new GameEvent().set(DAMAGE, 5).route(7, 101, 9001).set(ELEMENT, "ice");
        assertThat(event).hasToString("GameEvent(eventType=7, childType=101, subjectId=9001) {damage=5, element=ice}");
        assertThat(List.of(event.eventType(), event.childType(), event.subjectId()))
                .isEqualTo(List.of(7, 101, 9001L));

        event.clear();

        assertThat(event).hasToString("GameEvent(eventType=0, childType=0, subjectId=0) {}");
    }
}
