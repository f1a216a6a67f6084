package et.system;

import et.core.Entity;

/** Runs once when disposal begins, top-down, while the whole subtree is still intact. */
public interface BeforeDestroySystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void beforeDestroy(T self);
}
