package et.core.internal;

import et.core.Scene;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The one queue through which other threads reach a world. */
public final class Inbox extends Padded {
    /*
     * Senders append to one array under a lock; the world swaps it for an empty one and works through it
     * with no lock held. Closing takes the same lock, so each message is either refused or delivered.
     * A lock-free queue would need a second step to settle that race, and a node for each message.
     *
     * A message is two slots: a scene and an event, or null and a task.
     */

    /** Who is sending, from the first to be refused by a closing world to the last. */
    public enum Sender {
        ANYONE,
        EXECUTE,
        FRAMEWORK,
        NOBODY
    }

    /** A task that someone is waiting for. */
    public interface Awaited extends Runnable {
        void withdraw();
    }

    private static final int SMALLEST = 256;
    private static final int QUIET_FRAMES_BEFORE_TRIM = 64;

    private final Kernel kernel;
    private final int capacity;
    private final Object lock = new Object();

    private @Nullable Object[] filling = new Object[SMALLEST];
    private int filled;
    private int continuations;
    private Sender admitted = Sender.ANYONE;
    private BooleanSupplier admitsExecute = () -> true;

    /** The slots that the world's own thread has filled during a trial. */
    private @Nullable BitSet onTrial;

    private @Nullable Object[] draining = new Object[SMALLEST];
    private int next;
    private int end;
    private int quietFrames;

    Inbox(Kernel kernel, int capacity) {
        this.kernel = kernel;
        this.capacity = capacity;
    }

    /** False if the inbox is full or the world is closing. */
    public boolean offer(Sender sender, @Nullable Scene scene, Object message) {
        synchronized (lock) {
            if (turnsAway(sender)) {
                return false;
            }
            if (sender != Sender.FRAMEWORK && filled / 2 - continuations >= capacity) {
                return false;
            }
            if (filled == filling.length) {
                filling = Arrays.copyOf(filling, filled * 2);
            }
            if (sender == Sender.FRAMEWORK) {
                continuations++;
            } else if (onTrial != null && kernel.isOwnerThread()) {
                onTrial.set(filled);
            }
            filling[filled] = scene;
            filling[filled + 1] = message;
            filled += 2;
            return true;
        }
    }

    /** Queues the framework's own work, which needs no room. False once the world has closed. */
    public boolean resume(Runnable continuation) {
        return offer(Sender.FRAMEWORK, null, continuation);
    }

    /** Says why {@link #offer} returned false. */
    public RejectedExecutionException refusal(Sender sender, Object message) {
        boolean closing;
        synchronized (lock) {
            closing = turnsAway(sender);
        }
        return new RejectedExecutionException(Names.of(message.getClass()) + " was refused: "
                + (closing
                        ? "the world is closed or closing. Stop its senders first, or use tryPost."
                        : "the inbox is full at " + capacity
                                + " messages. Send less, use tryPost, or raise inboxCapacity."));
    }

    /** From now on, refuses every sender before this one. */
    public void admitFrom(Sender sender) {
        synchronized (lock) {
            admitted = sender;
        }
    }

    /** As {@link #admitFrom}, but only if no message waits. */
    public boolean admitFromIfEmpty(Sender sender) {
        synchronized (lock) {
            if (filled == 0) {
                admitted = sender;
            }
            return filled == 0;
        }
    }

    /** Senders test the condition, under the lock, so it holds even while the world is busy with a long drain. */
    public void admitExecuteWhile(BooleanSupplier condition) {
        synchronized (lock) {
            admitsExecute = condition;
        }
    }

    /** What the world's thread sends from now on can be taken back. No frame may run until {@link #endTrial}. */
    public void beginTrial() {
        synchronized (lock) {
            onTrial = new BitSet();
        }
    }

    public void endTrial(boolean keep) {
        List<Runnable> farewells = new ArrayList<>();
        synchronized (lock) {
            BitSet slots = Objects.requireNonNull(onTrial);
            onTrial = null;
            for (int at = keep ? -1 : slots.nextSetBit(0); at >= 0; at = slots.nextSetBit(at + 1)) {
                Object message = Objects.requireNonNull(filling[at + 1]);
                if (filling[at] != null) {
                    farewells.add(() -> kernel.events.abandon(message));
                } else if (message instanceof Awaited task) {
                    farewells.add(task::withdraw);
                }
                filling[at] = null;
                filling[at + 1] = (Runnable) () -> {};
            }
        }
        farewells.forEach(Runnable::run);
    }

    /** How many messages wait for the next frame. */
    public int size() {
        synchronized (lock) {
            return filled / 2;
        }
    }

    public void listEventClasses(Set<Class<?>> classes) {
        synchronized (lock) {
            for (int at = 0; at < filled; at += 2) {
                if (filling[at] != null) {
                    classes.add(kernel.events.eventClass(Objects.requireNonNull(filling[at + 1])));
                }
            }
        }
    }

    /** Delivers what has arrived so far. What arrives meanwhile waits for the next call. */
    public void drain() {
        deliverBatch(); // What is left if a fatal error cut the last drain short.
        @Nullable Object[] spare = draining;
        synchronized (lock) {
            draining = filling;
            end = filled;
            filling = spare;
            filled = 0;
            continuations = 0;
        }
        next = 0;
        deliverBatch();
        trim();
    }

    private boolean turnsAway(Sender sender) {
        return sender.compareTo(admitted) < 0 || (sender == Sender.EXECUTE && !admitsExecute.getAsBoolean());
    }

    private void deliverBatch() {
        @Nullable Object[] batch = draining;
        // Locals, because senders are busy with the cache line of our fields.
        Kernel home = kernel;
        int at = next;
        int limit = end;
        try {
            while (at < limit) {
                Scene scene = (Scene) batch[at];
                Object message = Objects.requireNonNull(batch[at + 1]);
                batch[at] = null;
                batch[at + 1] = null;
                at += 2;
                if (scene != null) {
                    home.events.deliver(scene, message);
                } else {
                    home.guard("task", message, null, (Runnable) message);
                }
            }
        } finally {
            next = at;
        }
    }

    /** Gives back the room that a flood took, once traffic has stayed low for a while. */
    private void trim() {
        quietFrames = end * 8L < draining.length ? quietFrames + 1 : draining.length > SMALLEST ? 0 : quietFrames;
        if (quietFrames > QUIET_FRAMES_BEFORE_TRIM && draining.length > SMALLEST) {
            draining = new Object[Math.max(SMALLEST, end * 2)];
        }
    }
}
