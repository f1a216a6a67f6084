package et.reload;

import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

final class Garbage {
    private Garbage() {}

    /** How many of the referents survive a few full collections. */
    static long survivors(List<? extends Reference<?>> references) {
        long alive = references.size();
        for (int round = 0; round < 10 && alive > 0; round++) {
            System.gc();
            LockSupport.parkNanos(round * 10_000_000L); // Cleaners let go on a thread of their own.
            alive = references.stream()
                    .filter(reference -> !reference.refersTo(null))
                    .count();
        }
        return alive;
    }
}
