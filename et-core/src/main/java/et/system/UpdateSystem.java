package et.system;

import et.core.Entity;

/** Runs each frame, before the timers, for each enabled entity. Those of one class run in the order they joined. */
public interface UpdateSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void update(T self);
}
