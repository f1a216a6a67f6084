package et.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** What survives a full collection. */
public final class Heap {
    private static final int ROUNDS = 40;

    private Heap() {}

    /** As each pool stood right after a collection, so that what other threads allocate since does not count. */
    public static long liveBytes() {
        // The serial collector leaves dead objects in place in all but every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        return least;
    }

    public static void assertCollected(Reference<?>... references) {
        assertCollected(List.of(references));
    }

    /** Waits some seconds if need be: cleaners let go on a thread of their own, and the JIT holds what it compiles. */
    public static void assertCollected(List<? extends Reference<?>> references) {
        for (int round = 0; round < ROUNDS && !references.stream().allMatch(each -> each.refersTo(null)); round++) {
            LockSupport.parkNanos(round * 10_000_000L);
            System.gc();
        }
        assertThat(references.stream().<Object>map(Reference::get))
                .as("what is still held")
                .containsOnlyNulls();
    }
}
