package et.core.internal;

import et.core.Entity;
import java.util.List;

/** What the core and the tools need of the timers. */
public interface TimerPort {
    void pass();

    int pending();

    /** Up to {@code limit} of the timers that end with an entity. */
    List<Armed> timersOf(Entity owner, int limit);

    /** An armed timer, as a tool shows it. {@code intervalMillis} is -1 for one that fires once. */
    record Armed(long id, String handler, long remainingMillis, long intervalMillis) {}
}
