package et.bench;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import javax.management.JMException;
import javax.management.ObjectName;

/** Brings the heap into a known state, and weighs it. */
final class Heap {
    private Heap() {}

    /**
     * Treats what has been built as a long-running game would have: young collections copy it, which decides its
     * layout, and then it becomes old. Otherwise a result depends on whether set-up happened to fill the nursery.
     */
    static void age() {
        byte[][] garbage = new byte[16][];
        long until = collections() + 2;
        while (collections() < until) {
            Arrays.setAll(garbage, i -> new byte[64 * 1024]);
        }
        System.gc();
    }

    /**
     * The bytes of all objects left after a full collection. The class histogram gives them exactly, where the heap's
     * "used" figure rounds each large array up to whole regions.
     */
    static long liveBytes() throws JMException {
        String histogram = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
        String totals = histogram.strip();
        return Long.parseLong(totals.substring(totals.lastIndexOf(' ') + 1));
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
