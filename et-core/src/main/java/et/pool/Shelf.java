package et.pool;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A pool's idle objects of one class, and the way to make more. */
final class Shelf {
    final ArrayDeque<Poolable> idle = new ArrayDeque<>();

    private final Class<? extends Poolable> type;
    private @Nullable Constructor<? extends Poolable> constructor;

    Shelf(Class<? extends Poolable> type) {
        this.type = type;
    }

    Poolable make() {
        try {
            if (constructor == null) {
                constructor = findConstructor();
            }
            return constructor.newInstance();
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException("The constructor of " + type.getName() + " threw " + e.getCause(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    type.getName() + " has no constructor without parameters. Add one, and make a nested class static.",
                    e);
        }
    }

    private Constructor<? extends Poolable> findConstructor() throws NoSuchMethodException {
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new IllegalArgumentException(type.getName() + " is abstract. Name a concrete class.");
        }
        Constructor<? extends Poolable> found = type.getDeclaredConstructor();
        if (!found.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName() + " is in a package that is not opened. Add \"opens "
                    + type.getPackageName() + " to et.core;\" to its module-info.java.");
        }
        return found;
    }
}
