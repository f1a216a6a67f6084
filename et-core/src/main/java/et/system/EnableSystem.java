package et.system;

import et.core.Entity;

/** Runs when {@link Entity#setEnabled} enables a disabled entity. */
public interface EnableSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void enable(T self);
}
