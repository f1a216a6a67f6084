package et.demo;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names a {@link DemoProgram}, so that the launcher's scan finds it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Demo {
    String name();

    /** The arguments that may follow the name. */
    String usage() default "";

    String summary();
}
