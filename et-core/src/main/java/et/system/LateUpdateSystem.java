package et.system;

import et.core.Entity;

/** As {@link UpdateSystem}, after the timers and the Execute systems. */
public interface LateUpdateSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void lateUpdate(T self);
}
