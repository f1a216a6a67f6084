package et.bench;

/** Fails a run whose work was not really done. */
final class Verify {
    private Verify() {}

    static void count(String what, long expected, long actual) {
        if (expected != actual) {
            throw new IllegalStateException(what + ": expected " + expected + ", but found " + actual);
        }
    }

    static void some(String what, long actual) {
        if (actual <= 0) {
            throw new IllegalStateException(what + ": expected some, but found " + actual);
        }
    }

    static IllegalArgumentException unknown(String library) {
        return new IllegalArgumentException("This benchmark has no variant \"" + library + "\".");
    }
}
