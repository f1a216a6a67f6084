package et.system;

import et.core.Entity;
import et.core.World;

/** Runs on {@link World#load()} and after a reload, for disabled entities too. */
public interface LoadSystem<T extends Entity> {
    void load(T self);
}
