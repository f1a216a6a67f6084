package et.system;

import et.core.Entity;

/** Runs for the owner after a new component's Awake or Deserialize, if both still live. */
public interface AddComponentSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void componentAdded(T self, Entity component);
}
