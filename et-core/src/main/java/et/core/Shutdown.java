package et.core;

import et.core.internal.Inbox;
import et.core.internal.Kernel;
import et.core.internal.Part;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes a world, in the order that loses no accepted work. */
final class Shutdown {
    private static final Logger LOG = LoggerFactory.getLogger(World.class);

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
            ask(grace);
            frames.stop();
            awaitEndOf(kernel.owner);
        } else if (kernel.isClosed()) {
            ask(grace);
        } else {
            kernel.checkThread(
                    "World.close", "Call stop(), so that its owner can close it, or world.execute(world::close).");
            ask(grace);
            kernel.whenIdle(this::close);
        }
    }

    private void ask(Duration grace) {
        Duration earlier = requested.compareAndExchange(null, grace);
        if (earlier != null && earlier.compareTo(grace) < 0) {
            LOG.warn(
                    "A grace of {} was not given: the world had been told to close with {}, and the first request decides."
                            + " Call close(Duration) before close(), and in place of stop() for a spawned world.",
                    grace,
                    earlier);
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
                new Grace(kernel, frames, grace).spend();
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
