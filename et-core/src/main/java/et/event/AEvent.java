package et.event;

import et.core.Failure;
import et.core.Scene;

/** Handles events of class {@code E} and its subclasses, once it has {@link Event}. */
public abstract class AEvent<E> {
    /** For subclasses, which a world creates at start-up or on a reload. */
    protected AEvent() {}

    /** Runs on the world's thread. What it throws is a {@link Failure}, and the other handlers still run. */
    protected abstract void run(Scene scene, E event);
}
