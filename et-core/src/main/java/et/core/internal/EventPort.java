package et.core.internal;

import et.core.Scene;
import java.util.List;

/** What the core and the timers need of the event floor. */
public interface EventPort {
    /** Delivers now. The caller has checked the thread and the arguments. */
    void publish(Scene scene, Object event);

    /** Takes an event for later delivery. The parcel goes to {@link #deliver} or {@link #abandon}, once. */
    Object wrap(Object event);

    void deliver(Scene scene, Object parcel);

    void abandon(Object parcel);

    /** Once a frame, so that a burst of pooled events gives its memory back even if no other follows. */
    void tidy();

    /** The class of the event in a parcel. */
    Class<?> eventClass(Object parcel);

    /** The classes that have handlers or listeners, or have been published. */
    List<Class<?>> eventTypes();

    /** The names of the first {@code limit} handlers and listeners of an event class, in running order. */
    List<String> handlersOf(Class<?> eventType, int limit);
}
