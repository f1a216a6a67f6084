package et.system;

import et.core.Entity;

/** Runs once when disposal begins, top-down, while the whole subtree is still intact. */
public interface BeforeDestroySystem<T extends Entity> {
    void beforeDestroy(T self);
}
