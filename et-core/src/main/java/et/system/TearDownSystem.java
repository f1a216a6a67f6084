package et.system;

import et.core.World;

/** Runs once, in reverse order, when the world closes, a reload replaces the singleton, or it is removed. */
public interface TearDownSystem {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void tearDown(World world);
}
