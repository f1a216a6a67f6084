package et.bench;

import et.core.Scene;

/** The scene types that handlers filter on. */
public final class Scenes {
    private Scenes() {}

    /** Where the benchmarks publish. */
    public static final class Battle extends Scene {}

    /** Where the battle's handlers must stay silent. */
    public static final class Lobby extends Scene {}
}
