package et.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Gets the second of two components from each of 1,000 units. */
public class ComponentBenchmark extends Timed {
    @Param({"et", "artemis", "dominion", "floor"})
    public String library;

    private Population population;
    private long batches;
    private long points;

    @Setup
    public void setUp() {
        Pollution.of(library);
        population = Population.of(library, BATCH, new Tally());
        for (int slot = 0; slot < BATCH; slot++) {
            population.create(slot);
        }
        population.settle();
        Heap.age();
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void get() {
        int sum = 0;
        for (int slot = 0; slot < BATCH; slot++) {
            sum += population.health(slot);
        }
        points += sum;
        batches++;
    }

    @TearDown
    public void verify() {
        Verify.count("health points read", batches * BATCH * Population.FULL_HEALTH, points);
        population.close();
    }
}
