package et.system;

import et.core.Entity;

/** Runs when {@link Entity#setEnabled} enables a disabled entity. */
public interface EnableSystem<T extends Entity> {
    void enable(T self);
}
