package et.system;

import et.core.World;

/** Runs once, in reverse order, when the world closes, a reload replaces the singleton, or it is removed. */
public interface TearDownSystem {
    void tearDown(World world);
}
