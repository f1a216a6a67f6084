package et.demo.battle;

import et.core.World;
import et.system.CleanupSystem;
import et.system.WorldSystem;

/** Ends the one-frame components after every other system has seen them. */
@WorldSystem
final class DropWounds implements CleanupSystem {
    @Override
    public void cleanup(World world) {
        world.instances(Wounded.class).forEach(Wounded::dispose);
    }
}
