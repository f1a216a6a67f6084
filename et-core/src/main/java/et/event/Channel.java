package et.event;

import et.pool.Poolable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How events of one exact class are delivered. */
final class Channel {
    final Class<?> type;
    final boolean routed;
    final boolean pooled;
    final boolean selfExecuting;
    final boolean needsHandler;

    /** The short cut, while annotated handlers are all there is to run. */
    @Nullable
    Fanout fanout;

    /** Those of {@link #lineage} that have anyone. */
    Topic[] topics = {};

    private final List<Topic> lineage;
    private final @Nullable Fanout annotatedOnly;

    /** {@code fanout} has the annotated handlers, or is null if they need the general path. */
    Channel(Class<?> type, List<Topic> lineage, @Nullable Fanout fanout) {
        this.type = type;
        this.lineage = lineage;
        routed = Routed.class.isAssignableFrom(type);
        pooled = Poolable.class.isAssignableFrom(type);
        selfExecuting = SelfExecuting.class.isAssignableFrom(type);
        EventPolicy policy = lineage.get(0).policy;
        needsHandler = policy != null && !policy.allowNoHandler();
        annotatedOnly = pooled || selfExecuting ? null : fanout;
        lineage.forEach(topic -> topic.channels.add(this));
        refresh();
    }

    void refresh() {
        int count = 0;
        boolean runtimeListeners = false;
        Topic[] inUse = new Topic[lineage.size()];
        for (Topic topic : lineage) {
            runtimeListeners |= topic.hasRuntimeListeners();
            if (!topic.isEmpty()) {
                inUse[count++] = topic;
            }
        }
        topics = Arrays.copyOf(inUse, count);
        fanout = runtimeListeners ? null : annotatedOnly;
    }
}
