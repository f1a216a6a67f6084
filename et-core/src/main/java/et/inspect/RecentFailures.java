package et.inspect;

import et.core.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest failures, as text: a throwable would hold on to its class loader. */
final class RecentFailures {
    private static final int KEPT = 100;
    private static final int NEW_PER_FRAME = 20;
    private static final int MESSAGE_LENGTH = 1000;
    private static final int STACK_LINES = 40;
    private static final int CAUSES = 5;

    record Report(long total, List<Entry> failures) {}

    record Entry(
            long id,
            String handler,
            String subject,
            String type,
            @Nullable String message,
            List<String> stack,
            long count,
            long frame) {
        Entry again(long inFrame) {
            return new Entry(id, handler, subject, type, message, stack, count + 1, inFrame);
        }
    }

    private record Key(
            String handler, String type, @Nullable String message) {}

    private final Map<Key, Entry> entries = new LinkedHashMap<>();
    private long total;
    private long lastId;
    private int newInFrame;

    void frameStarted() {
        newInFrame = 0;
    }

    void add(Failure failure, long frame) {
        total++;
        Throwable cause = failure.cause();
        var key = new Key(failure.handler(), cause.getClass().getName(), messageOf(cause));
        Entry earlier = entries.remove(key);
        if (earlier != null) {
            entries.put(key, earlier.again(frame));
        } else if (newInFrame < NEW_PER_FRAME) {
            // A system that fails for every entity must not pay for a stack trace each time.
            newInFrame++;
            String subject = ValueText.of(failure.subject());
            entries.put(
                    key, new Entry(++lastId, key.handler, subject, key.type, key.message, stackOf(cause), 1, frame));
            if (entries.size() > KEPT) {
                entries.remove(entries.keySet().iterator().next());
            }
        }
    }

    long total() {
        return total;
    }

    Report report() {
        var latestFirst = new ArrayList<>(entries.values());
        Collections.reverse(latestFirst);
        return new Report(total, latestFirst);
    }

    void clear() {
        entries.clear();
        total = 0;
    }

    private static @Nullable String messageOf(Throwable thrown) {
        try {
            String message = thrown.getMessage();
            return message == null ? null : ValueText.cut(message, MESSAGE_LENGTH);
        } catch (Throwable e) {
            return unreadable(e);
        }
    }

    private static List<String> stackOf(Throwable thrown) {
        var lines = new ArrayList<String>();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        try {
            for (Throwable t = thrown; t != null && seen.size() < CAUSES && seen.add(t); t = t.getCause()) {
                String message = messageOf(t);
                lines.add((lines.isEmpty() ? "" : "Caused by: ")
                        + t.getClass().getName()
                        + (message == null ? "" : ": " + message));
                StackTraceElement[] trace = t.getStackTrace();
                for (int i = 0; i < Math.min(trace.length, STACK_LINES); i++) {
                    lines.add("    at " + trace[i]);
                }
                if (trace.length > STACK_LINES) {
                    lines.add("    … " + (trace.length - STACK_LINES) + " more");
                }
            }
        } catch (Throwable e) {
            lines.add(unreadable(e));
        }
        return List.copyOf(lines);
    }

    private static String unreadable(Throwable why) {
        return "(unreadable: " + ShortNames.brief(why.getClass().getName()) + ")";
    }
}
