package et.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the bytes that the calling thread allocates. */
public final class Allocation {
    /** How many times {@link #ofSteadyCalls} makes its calls. */
    public static final int ROUNDS = 20;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Allocation() {}

    public static long ofCalls(int calls, Runnable call) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
            call.run();
        }
        long after = THREADS.getCurrentThreadAllocatedBytes();
        assertThat(before).as("this JVM's count of allocated bytes").isPositive();
        return after - before;
    }

    /**
     * The best of many rounds. The first warms up, and for several more the JIT allocates on the calling thread whenever
     * a method becomes hot, at moments that depend on the machine's load.
     */
    public static long ofSteadyCalls(int calls, Runnable call) {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            least = Math.min(least, ofCalls(calls, call));
        }
        return least;
    }
}
