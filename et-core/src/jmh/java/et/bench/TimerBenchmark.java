package et.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Schedules a timer and ends one, while many are pending. */
public class TimerBenchmark extends Timed {
    /** Also "executor", for {@link #cancel} only. */
    @Param({"et", "agrona", "floor"})
    public String library;

    @Param("1000000")
    public int pending;

    private final Dice dice = new Dice();
    private Timers timers;
    private Timers.Payload[] payloads;
    private long scheduled;
    private long cancelled;
    private int cursor;

    @Setup
    public void setUp() {
        Pollution.of(library);
        payloads = Timers.Payload.many(pending);
        timers = Timers.of(library, pending);
        for (int slot = 0; slot < pending; slot++) {
            schedule(slot);
        }
        Heap.age();
    }

    /** Cancels a timer chosen at random, and schedules another. */
    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void cancel() {
        for (int i = 0; i < BATCH; i++) {
            int slot = dice.below(pending);
            if (timers.cancel(slot)) {
                cancelled++;
            }
            schedule(slot);
        }
    }

    /** Schedules a batch, and runs frames until as many have fired. */
    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void fire() {
        for (int i = 0; i < BATCH; i++) {
            cursor = cursor + 1 == pending ? 0 : cursor + 1;
            schedule(cursor);
        }
        while (timers.pending() > pending) {
            timers.frame();
        }
    }

    private void schedule(int slot) {
        timers.schedule(slot, 1 + dice.below(Timers.SPREAD_MILLIS), payloads[slot]);
        scheduled++;
    }

    @TearDown
    public void verify() {
        long ended = cancelled + Timers.Payload.fired(payloads);
        long left = timers.pending();
        timers.close();
        Verify.some("timers cancelled or fired", ended);
        Verify.count("timers ended or pending", scheduled, ended + left);
        Verify.count("timers pending beyond the load", 0, Math.max(0, left - pending));
    }
}
