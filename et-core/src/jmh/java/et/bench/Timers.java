package et.bench;

import et.Et;
import et.core.ManualClock;
import et.event.Invoke;
import et.timer.ATimer;
import et.timer.TimerComponent;
import java.util.Arrays;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.DeadlineTimerWheel;
import org.agrona.collections.Long2ObjectHashMap;

/** One-shot timers that each carry an object. The caller keeps its handles in slots. */
interface Timers {
    /** Delays are spread over a minute, which fits in one turn of Agrona's wheel. */
    int SPREAD_MILLIS = 60_000;

    int FRAME_MILLIS = 16;

    void schedule(int slot, int delay, Payload payload);

    boolean cancel(int slot);

    /** Moves time on by a frame, and fires what is due. */
    void frame();

    long pending();

    default void close() {}

    static Timers of(String library, int slots) {
        return switch (library) {
            case "et" -> new OfEt(slots);
            case "agrona" -> new OfAgrona(slots);
            case "executor" -> new OfExecutor(slots);
            case "floor" -> new ByHand(slots);
            default -> throw Verify.unknown(library);
        };
    }

    /** A timer's argument, which is also its task, so that the executor needs no lambda. */
    final class Payload implements Runnable {
        private int fired;

        static Payload[] many(int count) {
            return Stream.generate(Payload::new).limit(count).toArray(Payload[]::new);
        }

        static long fired(Payload[] payloads) {
            return Arrays.stream(payloads).mapToLong(payload -> payload.fired).sum();
        }

        @Override
        public void run() {
            fired++;
        }
    }

    final class OfEt implements Timers {
        private static final int EXPIRE = 1;

        @Invoke(EXPIRE)
        static final class Expire extends ATimer<Payload> {
            @Override
            protected void run(Payload payload) {
                payload.run();
            }
        }

        private final ManualClock clock = new ManualClock(0);
        private final Stage stage = new Stage(Et.builder().clock(clock).register(Expire.class));
        private final TimerComponent timers = TimerComponent.of(stage.world);
        private final long[] ids;

        OfEt(int slots) {
            ids = new long[slots];
        }

        @Override
        public void schedule(int slot, int delay, Payload payload) {
            ids[slot] = timers.newDelayTimer(delay, EXPIRE, payload);
        }

        @Override
        public boolean cancel(int slot) {
            return timers.remove(ids[slot]);
        }

        @Override
        public void frame() {
            clock.advance(FRAME_MILLIS);
            stage.world.tick();
        }

        @Override
        public long pending() {
            return timers.pending();
        }

        @Override
        public void close() {
            stage.close();
        }
    }

    /** The wheel holds only deadlines, so Agrona's own primitive map holds the payloads. */
    final class OfAgrona implements Timers, DeadlineTimerWheel.TimerHandler {
        private final DeadlineTimerWheel wheel = new DeadlineTimerWheel(TimeUnit.MILLISECONDS, 0, 1, 65_536);
        private final Long2ObjectHashMap<Payload> payloads = new Long2ObjectHashMap<>();
        private final long[] ids;
        private long now;

        OfAgrona(int slots) {
            ids = new long[slots];
        }

        @Override
        public void schedule(int slot, int delay, Payload payload) {
            long id = wheel.scheduleTimer(now + delay);
            payloads.put(id, payload);
            ids[slot] = id;
        }

        @Override
        public boolean cancel(int slot) {
            payloads.remove(ids[slot]);
            return wheel.cancelTimer(ids[slot]);
        }

        @Override
        public void frame() {
            now += FRAME_MILLIS;
            while (wheel.currentTickTime() <= now) {
                wheel.poll(now, this, Integer.MAX_VALUE);
            }
        }

        @Override
        public boolean onTimerExpiry(TimeUnit unit, long time, long id) {
            payloads.remove(id).run();
            return true;
        }

        @Override
        public long pending() {
            return wheel.timerCount();
        }
    }

    /** It runs on real time, so its timers are put off for a day, and can only be cancelled. */
    final class OfExecutor implements Timers {
        private static final long DAY_MILLIS = TimeUnit.DAYS.toMillis(1);

        private final ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1);
        private final ScheduledFuture<?>[] futures;

        OfExecutor(int slots) {
            futures = new ScheduledFuture<?>[slots];
            executor.setRemoveOnCancelPolicy(true);
        }

        @Override
        public void schedule(int slot, int delay, Payload payload) {
            futures[slot] = executor.schedule(payload, DAY_MILLIS + delay, TimeUnit.MILLISECONDS);
        }

        @Override
        public boolean cancel(int slot) {
            return futures[slot].cancel(false);
        }

        @Override
        public void frame() {
            throw new UnsupportedOperationException("The executor's clock cannot be moved.");
        }

        @Override
        public long pending() {
            return executor.getQueue().size();
        }

        @Override
        public void close() {
            executor.getQueue().clear();
            executor.shutdownNow();
        }
    }

    /**
     * A wheel of one level and fixed capacity, whose spokes are rings of array indexes. It takes no delay over 65
     * seconds and no stale handle. The first nodes are the spokes' heads.
     */
    final class ByHand implements Timers {
        private static final int SPOKES = 65_536;

        private final int[] next;
        private final int[] previous;
        private final Payload[] payloads;
        private final int[] nodes;
        private int free = SPOKES;
        private int pending;
        private long now;

        ByHand(int slots) {
            int capacity = SPOKES + slots + Timed.BATCH;
            next = IntStream.range(0, capacity).map(i -> i < SPOKES ? i : i + 1).toArray();
            previous = IntStream.range(0, capacity).toArray();
            payloads = new Payload[capacity];
            nodes = new int[slots];
        }

        @Override
        public void schedule(int slot, int delay, Payload payload) {
            int node = free;
            free = next[node];
            int head = (int) (now + delay) & (SPOKES - 1);
            next[node] = head;
            previous[node] = previous[head];
            next[previous[head]] = node;
            previous[head] = node;
            payloads[node] = payload;
            nodes[slot] = node;
            pending++;
        }

        @Override
        public boolean cancel(int slot) {
            return unlink(nodes[slot]) != null;
        }

        @Override
        public void frame() {
            for (int i = 0; i < FRAME_MILLIS; i++) {
                int head = (int) ++now & (SPOKES - 1);
                while (next[head] != head) {
                    unlink(next[head]).run();
                }
            }
        }

        private Payload unlink(int node) {
            Payload payload = payloads[node];
            payloads[node] = null;
            next[previous[node]] = next[node];
            previous[next[node]] = previous[node];
            next[node] = free;
            free = node;
            pending--;
            return payload;
        }

        @Override
        public long pending() {
            return pending;
        }
    }
}
