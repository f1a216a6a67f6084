package et.system;

import et.core.World;

/** Runs once, before the singleton is first driven. At start-up what it throws fails the start; later it is a failure. */
public interface InitializeSystem {
    /** Runs on the world's thread, in the order of {@link WorldSystem#order()}. */
    void initialize(World world);
}
