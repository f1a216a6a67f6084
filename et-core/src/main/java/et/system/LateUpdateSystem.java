package et.system;

import et.core.Entity;

/** As {@link UpdateSystem}, after the timers and the Execute systems. */
public interface LateUpdateSystem<T extends Entity> {
    void lateUpdate(T self);
}
