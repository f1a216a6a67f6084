package et.system;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a singleton at start-up, driven by those that it implements of {@link InitializeSystem}, {@link ExecuteSystem},
 * {@link CleanupSystem} and {@link TearDownSystem}. A reload replaces it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface WorldSystem {
    /** Lower runs first, and is torn down last; equals run by class name. */
    int order() default 0;
}
