package et.system;

import et.core.Entity;

/** Runs once, after the entity's children and components are gone. Its parent, scene, ids and {@code publish} still work. */
public interface DestroySystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void destroy(T self);
}
