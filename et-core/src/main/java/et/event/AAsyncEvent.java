package et.event;

import et.core.Scene;
import java.util.concurrent.CompletionStage;

/** As {@link AEvent}, for a handler that finishes later. */
public abstract class AAsyncEvent<E> {
    /** For subclasses, which a world creates at start-up or on a reload. */
    protected AAsyncEvent() {}

    /** Starts the work, on the world's thread. The next handler does not wait for the stage, which is observed. */
    protected abstract CompletionStage<?> run(Scene scene, E event);
}
