package et.system;

import et.core.World;

/** Runs at the end of each frame. */
public interface CleanupSystem {
    void cleanup(World world);
}
