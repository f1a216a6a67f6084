package et.timer;

import et.core.Failure;
import et.event.AInvokeHandler;
import et.event.Invoke;
import org.jspecify.annotations.Nullable;

/** Handles the timers that are armed with its {@link Invoke} id and a {@code T} as their arguments. */
public abstract class ATimer<T extends @Nullable Object> extends AInvokeHandler<TimerCallback> {
    /** For subclasses, which a world creates at start-up or on a reload. */
    protected ATimer() {}

    /** What it throws is a {@link Failure}: it delays no other timer, and a repeated timer goes on. */
    protected abstract void run(T args);

    /** Calls {@link #run} with the timer's arguments. */
    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The arguments were checked when the timer was armed.
    protected final void handle(TimerCallback callback) {
        run((T) callback.args());
    }
}
