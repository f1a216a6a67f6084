package et.system;

import et.core.Entity;

/** Runs when {@link Entity#setEnabled} disables an enabled entity. */
public interface DisableSystem<T extends Entity> {
    void disable(T self);
}
