package et.core.internal;

import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A module's stake in the life of its world. Parts are called in the order they were added. */
public interface Part {
    /** Reads the module's declarations from new code, noting mistakes there. It changes nothing yet. */
    default Staged stage(Code code) {
        return () -> {};
    }

    /** Adds the classes that the module holds objects or listeners of, and that a reload therefore must not replace. */
    default void listClassesInUse(Set<Class<?>> classes) {}

    /** Drops what it has only cached about classes that a reload has left behind. */
    default void forget(Predicate<Class<?>> retired) {}

    /** A singleton has been made or given. {@code code} is what it ends with, or null if it outlasts reloads. */
    default void adopt(Object singleton, @Nullable Code code) {}

    default void release(Object singleton, @Nullable Code code) {}

    /** The world has closed. */
    default void close() {}

    /** New code that has been read but is not in force. */
    interface Staged {
        /** Notes, as mistakes, where the running world does not fit the new code. */
        default void verify() {}

        void install();
    }
}
