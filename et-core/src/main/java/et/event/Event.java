package et.event;

import et.core.Scene;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an {@link AEvent} or {@link AAsyncEvent}, so that start-up finds it. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Event {
    /** The scene classes in which it runs, with their subclasses. None means every scene. */
    Class<? extends Scene>[] value() default {};

    /** Lower runs first; equals run by class name, and before runtime listeners. */
    int order() default 0;

    /** Unless 0, only {@link Routed} events with this {@link Routed#eventType()}. */
    int eventType() default 0;

    /** Unless 0, only {@link Routed} events with this {@link Routed#childType()}. */
    int childType() default 0;
}
