package et.stress;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Lets two actors race on something that one of them has only just made. */
final class Meeting<T> {
    /*
     * A world belongs to the thread that starts it, and the harness builds its states on any thread. So the
     * owner starts the world inside its actor and offers it here. A random pause on each side moves the
     * collision along the code under test. Without the meeting, the stranger would have finished long before.
     */
    private static final int LONGEST_PAUSE = 64;
    private static final int SPINS_BEFORE_YIELDING = 10_000;

    private volatile T offered;
    private volatile boolean over;

    /** The owner's side. It returns when both have acted. */
    void race(T prize, Runnable action) {
        offered = prize;
        pause();
        action.run();
        spinUntil(() -> over);
    }

    /** The stranger's side. */
    void join(Consumer<T> action) {
        spinUntil(() -> offered != null);
        try {
            pause();
            action.accept(offered);
        } finally {
            offered = null; // The harness keeps thousands of states, which must not each keep a world.
            over = true;
        }
    }

    private static void pause() {
        for (int spins = ThreadLocalRandom.current().nextInt(LONGEST_PAUSE); spins > 0; spins--) {
            Thread.onSpinWait();
        }
    }

    private static void spinUntil(BooleanSupplier condition) {
        for (int spins = 0; !condition.getAsBoolean(); spins++) {
            if (spins < SPINS_BEFORE_YIELDING) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        }
    }
}
