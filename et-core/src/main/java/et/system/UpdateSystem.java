package et.system;

import et.core.Entity;

/** Runs each frame, before the timers, for each enabled entity. Those of one class run in the order they joined. */
public interface UpdateSystem<T extends Entity> {
    void update(T self);
}
