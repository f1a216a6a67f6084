package et.event;

import org.jspecify.annotations.Nullable;

/** Answers {@link EventSystem#invoke(int, Object, Class)} with a result, once it has {@link Invoke}. */
public abstract class AInvokeFunction<A, R extends @Nullable Object> {
    /** For subclasses, which a world creates at start-up or on a reload. */
    protected AInvokeFunction() {}

    /** What it throws reaches the caller. */
    protected abstract R handle(A args);
}
