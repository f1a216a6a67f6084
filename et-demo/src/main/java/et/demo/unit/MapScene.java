package et.demo.unit;

import et.core.Scene;

/** The server's side of a map. */
public final class MapScene extends Scene {}
