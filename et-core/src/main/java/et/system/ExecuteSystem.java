package et.system;

import et.core.World;

/** Runs each frame, after the timers and before LateUpdate. */
public interface ExecuteSystem {
    /** Runs on the world's thread. What it throws is a {@link et.core.Failure}, and the other systems still run. */
    void execute(World world);
}
