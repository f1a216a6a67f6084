package et.system;

import et.core.Entity;

/** Runs instead of Awake, children first, when an entity that was built or detached elsewhere joins a world. */
public interface DeserializeSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void deserialize(T self);
}
