package et.demo.unit;

import et.core.Scene;

/** What a player's client shows of a map. */
public final class ClientScene extends Scene {}
