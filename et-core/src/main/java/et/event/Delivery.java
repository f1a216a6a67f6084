package et.event;

import et.core.Scene;
import et.core.internal.Kernel;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One event on the general path: merges the buckets that match it into one running order. Reused, one per depth. */
final class Delivery {
    final Kernel kernel;

    /** Set while a pooled event is delivered. */
    @Nullable
    Lease lease;

    /** Set while {@code publishAsync} waits. */
    @Nullable
    Countdown countdown;

    private Cursor[] cursors = {};
    private int count;

    Delivery(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Fixes who is in the bucket now: one added from here on misses this event. */
    void include(Bucket bucket) {
        if (count == cursors.length) {
            cursors = Arrays.copyOf(cursors, count + 1);
            cursors[count] = new Cursor();
        }
        Cursor cursor = cursors[count++];
        cursor.slots = bucket.inOrder();
        cursor.next = 0;
        cursor.end = bucket.end();
    }

    /** Returns whether anyone wanted the event. */
    boolean run(Scene scene, Object event) {
        boolean heard = false;
        while (true) {
            Cursor from = null;
            Listener first = null;
            for (int i = 0; i < count; i++) {
                Listener candidate = cursors[i].peek();
                if (candidate != null && (first == null || candidate.runsBefore(first))) {
                    first = candidate;
                    from = cursors[i];
                }
            }
            if (first == null || from == null) {
                return heard;
            }
            from.next++;
            heard |= first.deliver(scene, event, this);
        }
    }

    void reset() {
        while (count > 0) {
            cursors[--count].slots = Cursor.NONE;
        }
        lease = null;
        countdown = null;
    }

    void fail(Object handler, Object event, Throwable thrown) {
        keepFromPool();
        kernel.failures.report(handler, event, thrown);
    }

    /** The event has gone to someone who may keep it. */
    void keepFromPool() {
        if (lease != null) {
            lease.escape();
        }
    }

    /** A handler goes on after it has returned. The result is told, on the world's thread, whether it then failed. */
    Consumer<Boolean> prolong() {
        Lease held = lease;
        Countdown waiting = countdown;
        if (held != null) {
            held.beginHandling();
        }
        if (waiting != null) {
            waiting.add();
        }
        return failed -> {
            if (held != null) {
                if (failed) {
                    held.escape();
                }
                held.endHandling();
            }
            if (waiting != null) {
                waiting.done();
            }
        };
    }

    private static final class Cursor {
        static final Object[] NONE = {};

        @Nullable
        Object[] slots = NONE;

        int next;
        int end;

        @Nullable
        Listener peek() {
            for (; next < end; next++) {
                Listener listener = (Listener) slots[next];
                if (listener != null && listener.bucket != null) {
                    return listener;
                }
            }
            return null;
        }
    }
}
