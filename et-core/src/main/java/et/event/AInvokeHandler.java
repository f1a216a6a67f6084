package et.event;

/** Answers {@link EventSystem#invoke(int, Object)}, once it has {@link Invoke}. */
public abstract class AInvokeHandler<A> {
    /** For subclasses, which a world creates at start-up or on a reload. */
    protected AInvokeHandler() {}

    /** What it throws reaches the caller. */
    protected abstract void handle(A args);
}
