package et.system;

import et.core.World;

/** Runs at the end of each frame. */
public interface CleanupSystem {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void cleanup(World world);
}
