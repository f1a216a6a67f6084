package et.system;

import et.core.Entity;

/** Runs once, after the entity's children and components are gone. Its parent, scene, ids and {@code publish} still work. */
public interface DestroySystem<T extends Entity> {
    void destroy(T self);
}
