package et.demo.arena;

import et.core.World;
import et.core.WorldSingleton;
import et.system.CleanupSystem;

/** Times each frame from its first step, the inbox, to its last, Cleanup. */
@WorldSingleton
final class Stopwatch implements CleanupSystem {
    final Histogram wholeRun = new Histogram();
    private Histogram lap = new Histogram();
    private long frameStart;

    Stopwatch(World world) {
        world.execute(this::start);
    }

    /** The frames since the last call. */
    Histogram takeLap() {
        Histogram finished = lap;
        lap = new Histogram();
        return finished;
    }

    @Override
    public void cleanup(World world) {
        long nanos = System.nanoTime() - frameStart;
        wholeRun.add(nanos);
        lap.add(nanos);
        world.execute(this::start);
    }

    private void start() {
        frameStart = System.nanoTime();
    }
}
