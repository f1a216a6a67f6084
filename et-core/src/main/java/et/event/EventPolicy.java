package et.event;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tightens the rules for an event class and its subtypes. Without it, all three are allowed. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EventPolicy {
    /** If false, an event that reaches nobody throws from {@code publish}, and is a failure if it was queued. */
    boolean allowNoHandler() default true;

    /** If false, a second handler or listener for the same class and keys is refused. */
    boolean allowMultiHandler() default true;

    /** If false, one listener object cannot be subscribed twice for the same class and keys. */
    boolean allowDuplicateHandler() default true;
}
