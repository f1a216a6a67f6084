package et.core;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Limits whose component this class can be. Without {@link ChildOf} beside it, it cannot be a child. */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ComponentOf {
    /** The owners allowed, with their subclasses. None means any. */
    Class<? extends Entity>[] value() default {};
}
