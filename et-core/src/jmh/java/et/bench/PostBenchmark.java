package et.bench;

import et.Et;
import et.core.Scene;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jctools.queues.MpscArrayQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * JMH's threads send, and another thread drains once a frame, sleeping 50 microseconds between frames. Senders wait
 * when they are far ahead, so the score is the cost of a delivered message, on whichever side is slower.
 */
public class PostBenchmark extends Timed {
    private static final int MAX_BACKLOG = 65_536;
    private static final long PAUSE_NANOS = 50_000;

    @Param({"et", "linkedQueue", "jctools", "floor"})
    public String library;

    private final Ping ping = new Ping(new long[2 * Ping.COUNT]);
    private final AtomicLong sent = new AtomicLong();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private volatile long received;
    private volatile boolean sending = true;
    private Inbox inbox;

    /** Counts in the middle of an array, so that the counter shares no cache line with what senders read. */
    record Ping(long[] padded) {
        static final int COUNT = 16;

        void deliver() {
            padded[COUNT]++;
        }
    }

    @Event(Scenes.Battle.class)
    static final class OnPing extends AEvent<Ping> {
        @Override
        protected void run(Scene scene, Ping ping) {
            ping.deliver();
        }
    }

    /** {@code drain} is told how many were waiting when the frame began, so that no queue chases its senders. */
    private record Inbox(Consumer<Ping> send, IntConsumer drain, Runnable close) {}

    @Setup
    public void setUp() {
        Pollution.of(library);
        var opened = new CompletableFuture<Inbox>();
        var thread = new Thread(() -> runFrames(opened), "frames");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dead, failure) -> {
            opened.completeExceptionally(failure);
            drained.completeExceptionally(failure);
        });
        thread.start();
        inbox = opened.join();
    }

    private void runFrames(CompletableFuture<Inbox> opened) {
        Inbox own = switch (library) {
            case "et" -> et();
            case "linkedQueue" -> linkedQueue();
            case "jctools" -> jctools();
            case "floor" -> swappedLists();
            default -> throw Verify.unknown(library);
        };
        opened.complete(own);
        boolean more;
        do {
            LockSupport.parkNanos(PAUSE_NANOS);
            more = sending;
            own.drain().accept((int) (sent.get() - received));
            received = ping.padded()[Ping.COUNT];
        } while (more);
        own.close().run();
        drained.complete(null);
    }

    private static Inbox et() {
        var stage = new Stage(Et.builder().register(OnPing.class));
        EventSystem events = EventSystem.of(stage.world);
        Scene scene = stage.scene;
        return new Inbox(ping -> events.post(scene, ping), waiting -> stage.world.tick(), stage::close);
    }

    private static Inbox linkedQueue() {
        var queue = new ConcurrentLinkedQueue<Ping>();
        return new Inbox(
                queue::offer,
                waiting -> {
                    for (int i = 0; i < waiting; i++) {
                        queue.poll().deliver();
                    }
                },
                () -> {});
    }

    private static Inbox jctools() {
        var queue = new MpscArrayQueue<Ping>(2 * MAX_BACKLOG);
        return new Inbox(queue::offer, waiting -> queue.drain(Ping::deliver, waiting), () -> {});
    }

    private static Inbox swappedLists() {
        var lists = new SwappedLists();
        return new Inbox(lists::add, waiting -> lists.drain(), () -> {});
    }

    private static final class SwappedLists {
        private List<Ping> filling = new ArrayList<>();
        private List<Ping> draining = new ArrayList<>();

        synchronized void add(Ping ping) {
            filling.add(ping);
        }

        void drain() {
            List<Ping> full;
            synchronized (this) {
                full = filling;
                filling = draining;
            }
            full.forEach(Ping::deliver);
            full.clear();
            draining = full;
        }
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public void post() {
        Consumer<Ping> send = inbox.send();
        Ping message = ping;
        for (int i = 0; i < BATCH; i++) {
            send.accept(message);
        }
        long total = sent.addAndGet(BATCH);
        while (total - received > MAX_BACKLOG && !drained.isDone()) {
            Thread.yield();
        }
    }

    @TearDown
    public void verify() {
        sending = false;
        drained.join();
        Verify.count("messages delivered", sent.get(), received);
    }
}
