package et.system;

import et.core.World;

/** Runs each frame, after the timers and before LateUpdate. */
public interface ExecuteSystem {
    void execute(World world);
}
