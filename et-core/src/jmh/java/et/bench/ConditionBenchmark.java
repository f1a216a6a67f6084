package et.bench;

import et.rule.Blackboard;
import et.rule.Condition;
import et.rule.Key;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Tests a parsed condition on 1,000 events. The floor is the same test as a lambda, on the same blackboards. */
public class ConditionBenchmark extends Timed {
    private static final Key.OfLong DAMAGE = Key.ofLong("damage");
    private static final Key.OfLong SKILL = Key.ofLong("skill");

    @Param({"et", "floor"})
    public String library;

    private final Blackboard context = new Blackboard();
    private final Blackboard[] events = new Blackboard[BATCH];
    private Condition condition;
    private int matchesInBatch;
    private long batches;
    private long matches;

    @Setup
    public void setUp() {
        var dice = new Dice();
        for (int i = 0; i < BATCH; i++) {
            int damage = dice.below(200);
            int skill = 100 + dice.below(4);
            events[i] = new Blackboard();
            events[i].set(DAMAGE, damage);
            events[i].set(SKILL, skill);
            matchesInBatch += damage > 100 && (skill == 101 || skill == 102) ? 1 : 0;
        }
        testOtherShapes();
        condition = switch (library) {
            case "et" -> Condition.parse("event.damage > 100 and event.skill in (101, 102)", DAMAGE, SKILL);
            case "floor" -> (ignored, event) -> event.get(DAMAGE) > 100 && isChosen(event.get(SKILL));
            default -> throw Verify.unknown(library);
        };
    }

    private static boolean isChosen(long skill) {
        return skill == 101 || skill == 102;
    }

    /** A designer's table holds conditions of every shape, so no call between nodes sees just one class. */
    private void testOtherShapes() {
        Key.OfDouble range = Key.ofDouble("range");
        context.set(range, 50.5);
        context.set(SKILL, 101);
        List<Condition> others = Stream.of(
                        "event.damage <= context.range or event.skill == context.skill",
                        "not event.skill in (100, 103) and (event.damage < 20 or event.damage >= 180)",
                        "event.skill in (101) and not (event.damage != 7 and context.range > 1.5)",
                        "(event.damage > 5 or event.skill == 100) and 150 > event.damage")
                .map(text -> Condition.parse(text, DAMAGE, SKILL, range))
                .toList();
        int held = 0;
        for (int i = 0; i < 40 * BATCH; i++) {
            held += others.get(i % 4).test(context, events[i / 4 % BATCH]) ? 1 : 0;
        }
        Verify.some("other conditions that held", held);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void test() {
        for (Blackboard event : events) {
            if (condition.test(context, event)) {
                matches++;
            }
        }
        batches++;
    }

    @TearDown
    public void verify() {
        Verify.count("matches", batches * matchesInBatch, matches);
    }
}
