package et.event;

import et.core.internal.Kernel;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Stops a loop of publishes, and reports it once. */
final class DepthLimit {
    /*
     * Dropping only the publish that is too deep would leave two handlers that each republish with 2^64
     * calls to make. So the limit falls to 0 until the outermost publish returns. The chain of types is
     * collected on that way out, which costs an ordinary publish nothing.
     */
    int limit;

    private final Kernel kernel;
    private final ArrayDeque<String> chain = new ArrayDeque<>();
    private @Nullable Object firstDropped;

    DepthLimit(Kernel kernel) {
        this.kernel = kernel;
        limit = kernel.settings.maxPublishDepth();
    }

    void drop(Object event, @Nullable Lease lease) {
        if (limit != 0) {
            limit = 0;
            firstDropped = event;
            chain.add(event.getClass().getSimpleName());
            if (lease != null) {
                lease.escape();
            }
        }
        if (lease != null) {
            lease.release();
        }
    }

    void unwind(Class<?> eventClass, int depth) {
        chain.addFirst(eventClass.getSimpleName());
        if (depth > 0) {
            return;
        }
        limit = kernel.settings.maxPublishDepth();
        Object subject = firstDropped;
        String message = "Publishes nested deeper than " + limit + " were dropped: " + String.join(" -> ", chain)
                + ". Break the loop with post, which delivers in the next frame, or raise maxPublishDepth.";
        firstDropped = null;
        chain.clear();
        kernel.failures.report(EventSystem.class, subject, new IllegalStateException(message));
    }
}
