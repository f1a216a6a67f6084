package et.core;

import et.core.internal.Inbox;
import et.core.internal.Kernel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The time that a closing world gives its async work, counted from when this is made. */
final class Grace {
    private static final Logger LOG = LoggerFactory.getLogger(World.class);

    /** So that a task which always queues another cannot hold the close up. */
    private static final int MOST_DRAINS = 64;

    private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final Kernel kernel;
    private final FrameLoop frames;
    private final Duration length;
    private final long start = System.nanoTime();

    private volatile boolean outOfDrains;
    private boolean interrupted;

    Grace(Kernel kernel, FrameLoop frames, Duration length) {
        this.kernel = kernel;
        this.frames = frames;
        this.length = length;
    }

    /** Ticks until the work or the time has ended. Afterwards {@code execute} is refused. */
    void spend() {
        interrupted = Thread.interrupted();
        kernel.inbox.admitExecuteWhile(() -> hasTime() && (!outOfDrains || isWorking()));
        while (!hasSettled() && hasTime()) {
            frames.frame();
            awaitNextFrame();
        }
        kernel.inbox.admitFrom(Inbox.Sender.FRAMEWORK);
        kernel.inbox.drain();
        if (isWorking()) {
            LOG.warn("The world closed after {} with {} async job(s) unfinished.", length, kernel.async.unfinished());
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A task in the inbox may be about to begin a save, so no work is left only if none is after those have run. */
    private boolean hasSettled() {
        for (int drains = 0; !isWorking() && hasTime(); drains++) {
            if (kernel.inbox.admitFromIfEmpty(Inbox.Sender.FRAMEWORK)) {
                if (outOfDrains) {
                    LOG.warn(
                            "The closing world stopped accepting tasks: they kept its inbox filled for {} drains, with"
                                    + " no stage unfinished. Pass a stage for such work to world.observe before it begins.",
                            MOST_DRAINS);
                }
                return true;
            }
            outOfDrains = drains >= MOST_DRAINS;
            kernel.inbox.drain();
        }
        outOfDrains = false;
        return false;
    }

    /** Drains meanwhile, or each step of a save would cost a whole frame of the grace. */
    private void awaitNextFrame() {
        long since = System.nanoTime();
        while (isWorking() && hasTime() && System.nanoTime() - since < frames.periodNanos()) {
            interrupted |= Thread.interrupted(); // It would turn every sleep into a spin.
            LockSupport.parkNanos(NAP_NANOS);
            kernel.inbox.drain();
        }
    }

    private boolean isWorking() {
        return kernel.async.unfinished() > 0;
    }

    private boolean hasTime() {
        return System.nanoTime() - start < TimeUnit.NANOSECONDS.convert(length);
    }
}
