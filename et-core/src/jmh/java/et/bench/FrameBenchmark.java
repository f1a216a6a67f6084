package et.bench;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One whole frame over entities of eight kinds that were made in random order. With none, it is an idle frame. */
public class FrameBenchmark extends Timed {
    @Param({"et", "artemis", "dominion", "floor"})
    public String library;

    @Param("100000")
    public int entities;

    private Simulation simulation;
    private int frames;

    /** Weak, because a strong list would lead the collector to the entities, and so decide their layout. */
    private final List<Sample> samples = new ArrayList<>();

    private record Sample(Reference<Simulation.Mover> mover, int speed) {}

    @Setup
    public void setUp() {
        Pollution.of(library);
        simulation = Simulation.of(library, 0);
        var dice = new Dice();
        for (int i = 0; i < entities; i++) {
            int kind = dice.below(Simulation.KINDS);
            Simulation.Mover mover = simulation.add(kind);
            if (i % 100 == 0 || i >= entities - 100) {
                samples.add(new Sample(new WeakReference<>(mover), kind + 1));
            }
        }
        Heap.age();
    }

    @Benchmark
    public void frame() {
        frames++;
        simulation.frame();
    }

    @TearDown
    public void verify() {
        // An idle world has nothing to show, so every world must also move a newcomer.
        Simulation.Mover newcomer = simulation.add(0);
        frame();
        Verify.count("position of a newcomer", 1, newcomer.position());
        for (Sample sample : samples) {
            Verify.count(
                    "position", frames * sample.speed(), sample.mover().get().position());
        }
        simulation.close();
    }
}
