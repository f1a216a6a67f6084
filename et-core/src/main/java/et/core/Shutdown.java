package et.core;

import et.core.internal.Inbox;
import et.core.internal.Kernel;
import et.core.internal.Part;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes a world, in the order that loses no accepted work. */
final class Shutdown {
    private static final Logger LOG = LoggerFactory.getLogger(World.class);

    /** So that a task which always queues another cannot hold a graceful close up. */
    private static final int MOST_DRAINS = 64;

    private final Kernel kernel;
    private final FrameLoop frames;
    private final Reloader reloader;

    /** The first request decides the grace. */
    private final AtomicReference<@Nullable Duration> requested = new AtomicReference<>();

    private boolean begun;

    Shutdown(Kernel kernel, FrameLoop frames, Reloader reloader) {
        this.kernel = kernel;
        this.frames = frames;
        this.reloader = reloader;
    }

    void request(Duration grace) {
        if (kernel.settings.spawned() && !kernel.isOwnerThread()) {
            requested.compareAndSet(null, grace);
            frames.stop();
            awaitEndOf(kernel.owner);
        } else if (!kernel.isClosed()) {
            kernel.checkThread(
                    "World.close", "Call stop(), so that its owner can close it, or world.execute(world::close).");
            requested.compareAndSet(null, grace);
            kernel.whenIdle(this::close);
        }
    }

    private void close() {
        if (begun) {
            return;
        }
        begun = true;
        Duration grace = Objects.requireNonNull(requested.get());
        Inbox inbox = kernel.inbox;
        kernel.enter();
        try {
            inbox.admitFrom(grace.isZero() ? Inbox.Sender.FRAMEWORK : Inbox.Sender.EXECUTE);
            reloader.refuseRequests();
            inbox.drain();
            Disposal.disposeLive(kernel.world.root(), kernel);
            if (!grace.isZero()) {
                linger(grace);
                inbox.admitFrom(Inbox.Sender.FRAMEWORK);
            }
            inbox.drain();
            kernel.systems.tearDown(null);
        } finally {
            try {
                release();
            } finally {
                kernel.exit();
            }
        }
    }

    private void release() {
        kernel.inbox.admitFrom(Inbox.Sender.NOBODY);
        kernel.inbox.drain();
        kernel.markClosed(); // Before the cancelling, so that its callbacks can arm nothing new.
        kernel.async.cancelOwnerless();
        kernel.code.ties.end();
        kernel.parts().forEach(Part::close);
        kernel.singletons.closeAll();
        kernel.failures.flush();
    }

    private void linger(Duration grace) {
        long start = System.nanoTime();
        long limit = TimeUnit.NANOSECONDS.convert(grace);
        boolean interrupted = Thread.interrupted(); // It would turn every sleep into a spin.
        BooleanSupplier hasTime = () -> System.nanoTime() - start < limit;
        while (!hasSettled(hasTime) && hasTime.getAsBoolean()) {
            frames.frame();
            if (kernel.async.unfinished() > 0) {
                LockSupport.parkNanos(Math.min(frames.periodNanos(), limit - (System.nanoTime() - start)));
                interrupted |= Thread.interrupted();
            }
        }
        if (kernel.async.unfinished() > 0) {
            LOG.warn("The world closed after {} with {} async job(s) unfinished.", grace, kernel.async.unfinished());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A task in the inbox may be about to begin a save, so no work is left only if none is after those have run. */
    private boolean hasSettled(BooleanSupplier hasTime) {
        Inbox inbox = kernel.inbox;
        for (int drains = 0; kernel.async.unfinished() == 0; drains++) {
            if (inbox.admitFromIfEmpty(Inbox.Sender.FRAMEWORK)) {
                return true;
            }
            boolean last = drains == MOST_DRAINS || !hasTime.getAsBoolean();
            if (last) {
                inbox.admitFrom(Inbox.Sender.FRAMEWORK);
            }
            inbox.drain();
            if (last && kernel.async.unfinished() == 0) {
                return true;
            }
        }
        inbox.admitFrom(Inbox.Sender.EXECUTE);
        return false;
    }

    private static void awaitEndOf(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
