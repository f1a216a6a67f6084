package et.core.internal;

/** Something that ends when its holder does: a timer, a subscription or a future. A link in a {@link Ties} ring. */
public abstract class Tie {
    Tie previous = this;
    Tie next = this;

    /** Called once, already untied, when the holder ends. */
    protected abstract void end();

    /** Whether {@link #end} can run the user's code, as cancelling a future does. */
    protected boolean runsCallbacks() {
        return false;
    }

    public final void untie() {
        previous.next = next;
        next.previous = previous;
        previous = this;
        next = this;
    }
}
