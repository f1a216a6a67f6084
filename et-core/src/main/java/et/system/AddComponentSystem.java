package et.system;

import et.core.Entity;

/** Runs for the owner after a new component's Awake or Deserialize, if both still live. */
public interface AddComponentSystem<T extends Entity> {
    void componentAdded(T self, Entity component);
}
