package et.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that implements one or more of the object system interfaces, such as {@link UpdateSystem}. A system for
 * a base class serves its subclasses.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ObjectSystem {
    /** Lower runs first; equals run by class name. */
    int order() default 0;
}
