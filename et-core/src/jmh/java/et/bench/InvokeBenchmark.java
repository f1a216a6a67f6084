package et.bench;

import et.Et;
import et.event.AInvokeFunction;
import et.event.EventSystem;
import et.event.Invoke;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Calls four functions in turn, each found by its id. The floor is an array of lambdas. */
public class InvokeBenchmark extends Timed {
    @Param({"et", "floor"})
    public String library;

    private final Attack attack = new Attack(10);
    private Stage stage;
    private IntUnaryOperator damageById;
    private long batches;
    private long total;

    record Attack(int power) {}

    @Invoke(0)
    static final class Punch extends AInvokeFunction<Attack, Integer> {
        @Override
        protected Integer handle(Attack attack) {
            return attack.power();
        }
    }

    @Invoke(1)
    static final class Kick extends AInvokeFunction<Attack, Integer> {
        @Override
        protected Integer handle(Attack attack) {
            return attack.power() * 2;
        }
    }

    @Invoke(2)
    static final class Stab extends AInvokeFunction<Attack, Integer> {
        @Override
        protected Integer handle(Attack attack) {
            return attack.power() * 3;
        }
    }

    @Invoke(3)
    static final class Blast extends AInvokeFunction<Attack, Integer> {
        @Override
        protected Integer handle(Attack attack) {
            return attack.power() * 4;
        }
    }

    @Setup
    public void setUp() {
        Pollution.of(library);
        damageById = switch (library) {
            case "et" -> et();
            case "floor" -> byHand();
            default -> throw Verify.unknown(library);
        };
    }

    private IntUnaryOperator et() {
        stage = new Stage(Et.builder().register(Punch.class, Kick.class, Stab.class, Blast.class));
        EventSystem events = EventSystem.of(stage.world);
        return id -> events.invoke(id, attack, Integer.class);
    }

    private IntUnaryOperator byHand() {
        List<ToIntFunction<Attack>> functions =
                List.of(a -> a.power(), a -> a.power() * 2, a -> a.power() * 3, a -> a.power() * 4);
        return id -> functions.get(id).applyAsInt(attack);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void invoke() {
        int sum = 0;
        for (int i = 0; i < BATCH; i++) {
            sum += damageById.applyAsInt(i & 3);
        }
        total += sum;
        batches++;
    }

    @TearDown
    public void verify() {
        if (stage != null) {
            stage.close();
        }
        Verify.count("damage", batches * (BATCH / 4) * (10 + 20 + 30 + 40), total);
    }
}
