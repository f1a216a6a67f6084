package et.system;

import et.core.Entity;

/** Runs on creation, once the entity is attached, before the Awakes that take arguments. What it throws disposes the entity and reaches the caller. */
public interface AwakeSystem<T extends Entity> {
    /** Runs on the world's thread, inside the call that creates the entity. */
    void awake(T self);
}
