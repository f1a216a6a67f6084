package et.event;

/** Answers {@link EventSystem#invoke(int, Object)}, once it has {@link Invoke}. */
public abstract class AInvokeHandler<A> {
    protected AInvokeHandler() {}

    /** What it throws reaches the caller. */
    protected abstract void handle(A args);
}
