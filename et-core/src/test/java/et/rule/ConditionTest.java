package et.rule;

import static et.rule.Condition.compare;
import static et.rule.RelationOp.EQ;
import static et.rule.RelationOp.GT;
import static et.rule.RelationOp.LT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ConditionTest {
    private static final Key.OfLong DAMAGE = Key.ofLong("damage");
    private static final Key.OfDouble RATE = Key.ofDouble("rate");

    private final Blackboard context = new Blackboard();
    private final GameEvent event = new GameEvent();

    private boolean holds(Condition condition) {
        return condition.test(context, event);
    }

    @ParameterizedTest
    @CsvSource({
        "EQ, false, true, false",
        "NE, true, false, true",
        "LT, true, false, false",
        "LE, true, true, false",
        "GT, false, false, true",
        "GE, false, true, true"
    })
    void eachRelationMeansWhatItSays(RelationOp op, boolean below, boolean equal, boolean above) {
        assertThat(holds(compare(Value.of(1), op, Value.of(2)))).isEqualTo(below);
        assertThat(holds(compare(Value.of(-0.0), op, Value.of(0.0)))).isEqualTo(equal);
        assertThat(holds(compare(Value.of(2.5), op, Value.of(2)))).isEqualTo(above);
    }

    @ParameterizedTest
    @EnumSource
    void aComparisonWithAMissingKeyOrNaNIsFalse(RelationOp op) {
        context.set(RATE, Double.NaN);
        Value[] unknowns = {Value.event(DAMAGE), Value.event(RATE), Value.context(RATE), Value.of(Double.NaN)};

        for (Value unknown : unknowns) {
            assertThat(holds(compare(unknown, op, Value.of(1)))).isFalse();
            assertThat(holds(compare(Value.of(1.5), op, unknown))).isFalse();
            assertThat(holds(compare(unknown, op, unknown).negate())).isTrue();
            assertThat(holds(Condition.in(unknown, 0, Long.MIN_VALUE))).isFalse();
        }
    }

    @Test
    void longsCompareExactlyWhereDoublesCannotTellThemApart() {
        event.set(DAMAGE, (1L << 53) + 1);

        assertThat(holds(compare(Value.event(DAMAGE), GT, Value.of(1L << 53)))).isTrue();
        assertThat(holds(compare(Value.event(DAMAGE), GT, Value.of(0x1p53)))).isTrue();
        assertThat(holds(compare(Value.of(Long.MAX_VALUE), LT, Value.of(0x1p63))))
                .isTrue();
        assertThat(holds(Condition.in(Value.of(0x1p63), Long.MAX_VALUE))).isFalse();
    }

    @Test
    void theSmallestLongIsNotMistakenForAMissingOne() {
        event.set(DAMAGE, Long.MIN_VALUE);

        assertThat(holds(compare(Value.event(DAMAGE), LT, Value.of(0)))).isTrue();
    }

    @Test
    void inTakesOnlyExactMembersAndKeepsItsOwnCopyOfThem() {
        long[] members = {9, 2, 5};
        Condition listed = Condition.in(Value.event(RATE), members);
        members[1] = 3;

        assertThat(listed.test(context, event.set(RATE, 2))).isTrue();
        assertThat(listed.test(context, event.set(RATE, 2.5))).isFalse();
        assertThat(listed.test(context, event.set(RATE, 3))).isFalse();
        assertThat(members).containsExactly(9, 3, 5);
    }

    @Test
    void gettersAreGivenTheContextAndThenTheEvent() {
        context.set(DAMAGE, 10);
        event.set(DAMAGE, 4);
        Value left = Value.ofLong((c, e) -> c.get(DAMAGE) - e.get(DAMAGE));
        Value share = Value.ofDouble((c, e) -> (double) e.get(DAMAGE) / c.get(DAMAGE));

        assertThat(holds(compare(left, EQ, Value.of(6)).and(compare(share, EQ, Value.of(0.4)))))
                .isTrue();
    }

    @Test
    void junctionsStopAtThePartThatDecides() {
        var asked = new ArrayList<String>();
        Condition yes = (c, e) -> asked.add("yes");
        Condition no = (c, e) -> !asked.add("no");

        assertThat(holds(no.and(yes).or(yes).or(no))).isTrue();
        assertThat(asked).containsExactly("no", "yes");
    }

    @Test
    void aChainOfAHundredThousandNeedsNoDeepStack() {
        Condition any = compare(Value.event(DAMAGE), EQ, Value.of(0));
        Condition all = any.negate();
        for (int i = 1; i < 100_000; i++) {
            Condition link = compare(Value.event(DAMAGE), EQ, Value.of(i));
            any = any.or(link);
            all = link.negate().and(all);
        }

        event.set(DAMAGE, 99_999);
        assertThat(holds(any)).isTrue();
        assertThat(holds(all)).isFalse();
        event.set(DAMAGE, -1);
        assertThat(holds(any)).isFalse();
        assertThat(holds(all)).isTrue();
        assertThat(any.toString()).endsWith(" or event.damage == 99999").doesNotContain("(");
    }

    @Test
    void aFilterSeesItsContextAsItIsNow() {
        Predicate<GameEvent> lethal =
                compare(Value.event(DAMAGE), GT, Value.context(DAMAGE)).with(context);
        event.set(DAMAGE, 50);

        context.set(DAMAGE, 80);
        assertThat(lethal.test(event)).isFalse();
        context.set(DAMAGE, 30);
        assertThat(lethal.test(event)).isTrue();
    }

    @Test
    void itPrintsOnlyTheBracketsThatHelp() {
        Condition big = compare(Value.event(DAMAGE), GT, Value.of(100));
        Condition listed = Condition.in(Value.context(Key.ofLong("skill id")), 2, 1);

        assertThat(big.or(listed).and(big.negate()).or(compare(Value.event(RATE), LT, Value.of(1e-5))))
                .hasToString("(event.damage > 100 or context.\"skill id\" in (1, 2)) and not (event.damage > 100)"
                        + " or event.rate < 0.00001");
    }

    @Test
    void badArgumentsAreRefusedWhenTheConditionIsBuilt() {
        Condition always = (c, e) -> true;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Value.event(Key.of("element", String.class)))
                .withMessageContainingAll("element", "Key.ofLong");
        assertThatIllegalArgumentException().isThrownBy(() -> compare(Value.of(1), null, Value.of(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> always.and(null));
        assertThatIllegalArgumentException().isThrownBy(() -> always.with(null));
        assertThatIllegalArgumentException().isThrownBy(() -> Condition.parse(null));
        assertThatIllegalArgumentException().isThrownBy(() -> Condition.parse("1 < 2", DAMAGE, null));
    }
}
