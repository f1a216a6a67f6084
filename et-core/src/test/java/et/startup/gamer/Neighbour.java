package et.startup.gamer;

/** Its package's name begins as that of {@code et.startup.game} does, without being inside it. */
public final class Neighbour {}
