package et.system;

import et.core.Entity;
import et.core.World;

/** Runs on {@link World#load()} and after a reload, for disabled entities too. */
public interface LoadSystem<T extends Entity> {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void load(T self);
}
