package et.event;

import et.core.Scene;
import et.core.internal.Code;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** An annotated handler or a runtime listener, as dispatch sees it. */
abstract class Listener {
    static final Comparator<Listener> RUNNING_ORDER =
            Comparator.<Listener>comparingInt(listener -> listener.order).thenComparingLong(listener -> listener.rank);

    final Keys keys;
    final int order;

    /** Negative for annotated handlers, by name; counted up from 0 for runtime listeners. */
    final long rank;

    /** Null once it has been removed. */
    @Nullable
    Bucket bucket;

    int slot;

    Listener(Keys keys, int order, long rank) {
        this.keys = keys;
        this.order = order;
        this.rank = rank;
    }

    final boolean runsBefore(Listener other) {
        return order != other.order ? order < other.order : rank < other.rank;
    }

    /** Reports what the user's code throws. Returns whether the event was wanted. */
    abstract boolean deliver(Scene scene, Object event, Delivery delivery);

    /** The user's class or object, for messages. */
    abstract Object callback();

    /** The code that it ends with, if any. */
    abstract @Nullable Code code();
}
