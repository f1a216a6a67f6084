package et.system;

import et.core.Entity;

/** Runs instead of Awake, children first, when an entity that was built or detached elsewhere joins a world. */
public interface DeserializeSystem<T extends Entity> {
    void deserialize(T self);
}
