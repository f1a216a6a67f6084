package et.demo.arena;

/** Durations, counted in steps of one percent, so that a run of any length takes the same room. */
final class Histogram {
    private static final double STEP = Math.log(1.01);

    private final long[] counts = new long[stepOf(Long.MAX_VALUE) + 1];
    private long count;
    private long worstNanos;

    void add(long nanos) {
        counts[stepOf(nanos)]++;
        count++;
        worstNanos = Math.max(worstNanos, nanos);
    }

    long count() {
        return count;
    }

    /** The time that this percentage of the durations stayed within: never too low, and at most 1% too high. */
    double millisAt(double percent) {
        long rank = (long) Math.ceil(count * percent / 100);
        int steps = 0;
        for (long seen = 0; seen < rank; steps++) {
            seen += counts[steps];
        }
        return Math.min(Math.exp(steps * STEP), (double) worstNanos) / 1e6;
    }

    private static int stepOf(long nanos) {
        return (int) (Math.log((double) Math.max(1, nanos)) / STEP);
    }
}
