package et.system;

import et.core.Entity;
import org.jspecify.annotations.Nullable;

/** As {@link AwakeSystem}, when the entity is created with four arguments that fit. Null fits any class. */
public interface AwakeSystem4<
        T extends Entity,
        A extends @Nullable Object,
        B extends @Nullable Object,
        C extends @Nullable Object,
        D extends @Nullable Object> {
    /** Runs on the world's thread, inside the call that creates the entity. */
    void awake(T self, A a, B b, C c, D d);
}
