package et.event;

/** A listener's hold on its events. It belongs to the world's thread. Only the framework implements it. */
public interface Subscription extends AutoCloseable {
    /** False once it has been closed or used up, or its owner, scene or world has ended. */
    boolean isActive();

    /** Takes effect at once, even inside a dispatch, and lets go of the listener. Closing again does nothing. */
    @Override
    void close();
}
