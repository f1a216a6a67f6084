package et.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Creates a unit and disposes one, among many. Each batch is one frame's worth, and ends with that frame. */
public class ChurnBenchmark extends Timed {
    @Param({"et", "artemis", "dominion", "floor"})
    public String library;

    @Param("100000")
    public int entities;

    private final Tally tally = new Tally();
    private final Dice dice = new Dice();
    private Population population;
    private long replaced;

    @Setup
    public void setUp() {
        Pollution.of(library);
        population = Population.of(library, entities, tally);
        for (int slot = 0; slot < entities; slot++) {
            population.create(slot);
        }
        population.settle();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void newest() {
        for (int i = 0; i < BATCH; i++) {
            replace(entities - 1);
        }
        population.settle();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void random() {
        for (int i = 0; i < BATCH; i++) {
            replace(dice.below(entities));
        }
        population.settle();
    }

    private void replace(int slot) {
        population.dispose(slot);
        population.create(slot);
        replaced++;
    }

    @TearDown
    public void verify() {
        Verify.count("units", entities, population.size());
        Verify.count("positions set up", entities + replaced, tally.first);
        Verify.count("healths set up", entities + replaced, tally.second);
        Verify.count("positions torn down", replaced, tally.third);
        Verify.count("health points torn down", replaced * Population.FULL_HEALTH, tally.fourth);
        population.close();
    }
}
