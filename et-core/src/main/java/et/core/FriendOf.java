package et.core;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lets a class touch the fields of these entity classes when it is compiled with {@code -Aet.strict=true}. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface FriendOf {
    /** The entity classes whose fields it may touch. */
    Class<? extends Entity>[] value();
}
