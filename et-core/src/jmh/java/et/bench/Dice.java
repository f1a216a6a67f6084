package et.bench;

/** Repeatable random numbers that cost about a nanosecond, for use inside a timed loop. */
final class Dice {
    private long state = 1;

    int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) (((state >>> 32) * bound) >>> 32);
    }
}
