package et.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ConditionPropertiesTest {
    private static final Key<?>[] KEYS = {
        Key.ofLong("damage"),
        Key.ofLong("and"),
        Key.ofLong("max \"hp\""),
        Key.ofLong("ｄａｍａｇｅ"),
        Key.ofDouble("暴击率（%）"),
        Key.ofDouble("rate.")
    };

    @Property(seed = "41", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void aPrintedConditionParsesBackAndBehavesAlike(
            @ForAll("conditions") Condition condition, @ForAll @Size(8) List<@From("boards") Blackboard> boards) {
        Condition reread = Condition.parse(condition.toString(), KEYS);

        for (Blackboard context : boards) {
            for (Blackboard event : boards) {
                assertThat(reread.test(context, event)).isEqualTo(condition.test(context, event));
            }
        }
    }

    @Property(seed = "42", tries = 500)
    void anyNameIsPrintedSoThatItParsesBack(@ForAll("texts") String text) {
        Key.OfLong key = Key.ofLong(text.isBlank() ? text + "x" : text);
        Blackboard event = new Blackboard().set(key, 1);

        String printed = Condition.in(Value.event(key), 1).toString();

        assertThat(Condition.parse(printed, key).test(new Blackboard(), event)).isTrue();
    }

    @Property(seed = "43")
    void anyDoubleIsPrintedSoThatItParsesBack(@ForAll("doubles") double number) {
        Key.OfDouble key = Key.ofDouble("x");
        Blackboard event = new Blackboard().set(key, number);

        String printed = Condition.compare(Value.event(key), RelationOp.EQ, Value.of(number))
                .toString();

        assertThat(Condition.parse(printed, key).test(event, event)).isEqualTo(!Double.isNaN(number));
    }

    @Property(seed = "44")
    void aLongAndANearbyDoubleCompareAsTheirExactValuesDo(
            @ForAll("longs") long whole, @ForAll @IntRange(min = -2, max = 2) int steps) {
        double near = (double) whole + steps * Math.ulp((double) whole);
        int order = new BigDecimal(whole).compareTo(new BigDecimal(near));
        var empty = new Blackboard();

        assertThat(Condition.compare(Value.of(whole), RelationOp.LT, Value.of(near))
                        .test(empty, empty))
                .isEqualTo(order < 0);
        assertThat(Condition.compare(Value.of(near), RelationOp.LT, Value.of(whole))
                        .test(empty, empty))
                .isEqualTo(order > 0);
        assertThat(Condition.in(Value.of(near), whole).test(empty, empty)).isEqualTo(order == 0);
    }

    @Property(seed = "45", tries = 3000, edgeCases = EdgeCasesMode.NONE)
    void anyStringParsesOrGivesTheParsersOwnError(@ForAll("damagedConditions") String text) {
        Condition parsed;
        try {
            parsed = Condition.parse(text, KEYS);
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).isExactlyInstanceOf(IllegalArgumentException.class);
            String column =
                    refusal.getMessage().replaceFirst("^Cannot read the condition at column (\\d+)[,:].*", "$1");
            assertThat(Integer.parseInt(column)).isBetween(1, text.length() + 1);
            return;
        }
        assertThat(Condition.parse(parsed.toString(), KEYS)).hasToString(parsed.toString());
    }

    @Provide
    Arbitrary<String> texts() {
        String pieces = "event.|context|damage|and|OR|not|in|(|)|（|,|.|-|!|=|<|≥|&&|\"|“| |\n|\uFEFF|1|０|∞|𠮷|\uD800";
        return Arbitraries.oneOf(
                Arbitraries.strings().ofMaxLength(12),
                Arbitraries.of(pieces.split("\\|")).list().ofMaxSize(8).map(parts -> String.join("", parts)));
    }

    /** Noise alone would nearly always fail at column 1, so most of it is spliced into a sound condition. */
    @Provide
    Arbitrary<String> damagedConditions() {
        var spliced = Combinators.combine(
                        conditions().map(Condition::toString),
                        texts(),
                        Arbitraries.integers().between(0, 10_000),
                        Arbitraries.integers().between(0, 3))
                .as((sound, noise, place, cut) -> {
                    int at = place % sound.length();
                    return sound.substring(0, at) + noise + sound.substring(Math.min(at + cut, sound.length()));
                });
        return Arbitraries.oneOf(texts(), spliced, spliced);
    }

    @Provide
    Arbitrary<Condition> conditions() {
        Arbitrary<Value> values = Arbitraries.oneOf(
                Arbitraries.of(KEYS).map(Value::event),
                Arbitraries.of(KEYS).map(Value::context),
                longs().map(Value::of),
                doubles().map(Value::of));
        Arbitrary<Condition> comparisons = Arbitraries.oneOf(
                Combinators.combine(values, Arbitraries.of(RelationOp.class), values)
                        .as(Condition::compare),
                Combinators.combine(values, longs().array(long[].class).ofMaxSize(3))
                        .as(Condition::in));
        return Arbitraries.recursive(
                () -> comparisons,
                inner -> Arbitraries.oneOf(
                        inner.map(Condition::negate),
                        Combinators.combine(inner, inner).as(Condition::and),
                        Combinators.combine(inner, inner).as(Condition::or)),
                0,
                3);
    }

    @Provide
    Arbitrary<Blackboard> boards() {
        var entries =
                Combinators.combine(Arbitraries.of(KEYS), longs(), doubles()).as(Entry::new);
        return entries.list().ofMaxSize(12).map(list -> {
            var board = new Blackboard();
            list.forEach(entry -> entry.addTo(board));
            return board;
        });
    }

    @Provide
    Arbitrary<Long> longs() {
        return Arbitraries.oneOf(
                Arbitraries.longs().between(-2, 2),
                Arbitraries.of(Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, 1L << 62),
                Arbitraries.randomValue(random -> random.nextLong()));
    }

    @Provide
    Arbitrary<Double> doubles() {
        return Arbitraries.oneOf(
                longs().map(Long::doubleValue),
                Arbitraries.of(0.1, -0.0, Double.MIN_VALUE, Double.MAX_VALUE),
                Arbitraries.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY),
                Arbitraries.randomValue(random -> Double.longBitsToDouble(random.nextLong())));
    }

    private record Entry(Key<?> key, long whole, double fraction) {
        void addTo(Blackboard board) {
            if (key instanceof Key.OfLong ofLong) {
                board.set(ofLong, whole);
            } else {
                board.set((Key.OfDouble) key, fraction);
            }
        }
    }
}
