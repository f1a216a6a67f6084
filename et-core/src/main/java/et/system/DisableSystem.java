package et.system;

import et.core.Entity;

/** Runs when {@link Entity#setEnabled} disables an enabled entity. */
public interface DisableSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void disable(T self);
}
