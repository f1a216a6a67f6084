package et.core.internal;

import et.core.Failure;
import et.core.Scene;

/** Watches a world work, on its thread. Starts and ends come in nested pairs. A probe must not throw. */
public interface Probe {
    /** The steps of a frame, in order. */
    enum Phase {
        INBOX,
        UPDATE,
        TIMERS,
        EXECUTE,
        LATE_UPDATE,
        CLEANUP
    }

    default void frameStarted() {}

    default void phaseEnded(Phase phase) {}

    default void frameEnded() {}

    default void publishStarted(Scene scene, Object event) {}

    /** Whether it holds on to the events that it is shown, which then must not be recycled. */
    default boolean keepsEvents() {
        return false;
    }

    default void publishEnded(boolean heard) {}

    /** {@code kind} is a word such as "event", "timer" or "update". An update call covers one entity class. */
    default void callStarted(String kind, String handler) {}

    default void callEnded() {}

    /** Comes before {@link #callEnded} of the call that failed. */
    default void failed(Failure failure) {}
}
