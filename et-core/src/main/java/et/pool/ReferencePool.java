package et.pool;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps released objects, class by class, and hands them out again.
 *
 * <p>Any thread may use it. Acquiring an idle object and releasing one allocate nothing.
 */
public final class ReferencePool {
    private static final int DEFAULT_CAPACITY = 1024;

    private final int capacityPerClass;
    private final Map<Class<?>, Shelf> shelves = new HashMap<>();
    private final Set<Poolable> idle = Collections.newSetFromMap(new IdentityHashMap<>());
    private long acquired;
    private long released;
    private long created;

    /** A pool that keeps up to 1,024 idle objects of each class. */
    public ReferencePool() {
        this(DEFAULT_CAPACITY);
    }

    /** A pool that keeps up to this many idle objects of each class, and leaves the rest to the collector. */
    public ReferencePool(int capacityPerClass) {
        if (capacityPerClass < 1) {
            throw new IllegalArgumentException("capacityPerClass is " + capacityPerClass + ". Pass 1 or more.");
        }
        this.capacityPerClass = capacityPerClass;
    }

    /**
     * The object of this class that was released last, or a new one.
     *
     * @throws IllegalArgumentException if a new one is needed and the class has no constructor without parameters
     */
    public synchronized <T extends Poolable> T acquire(Class<T> type) {
        Shelf shelf = shelfOf(given(type, "type"));
        Poolable object = shelf.idle.pollLast();
        if (object == null) {
            object = shelf.make();
            created++;
        } else {
            idle.remove(object);
        }
        acquired++;
        return type.cast(object);
    }

    /**
     * Clears an object and keeps it, if there is room. The caller must not use it again.
     *
     * @throws IllegalStateException if it is in the pool already
     */
    public synchronized void release(Poolable object) {
        if (idle.contains(given(object, "object"))) {
            throw new IllegalStateException("This " + object.getClass().getName()
                    + " is in the pool already. Release an object once for each acquire.");
        }
        object.clear();
        released++;
        ArrayDeque<Poolable> shelf = shelfOf(object.getClass()).idle;
        if (shelf.size() < capacityPerClass) {
            shelf.addLast(object);
            idle.add(object);
        }
    }

    /** How many acquires there have been. */
    public synchronized long acquiredCount() {
        return acquired;
    }

    /** How many releases there have been. */
    public synchronized long releasedCount() {
        return released;
    }

    /** How many acquires had to make a new object. */
    public synchronized long createdCount() {
        return created;
    }

    /** How many objects are in the pool now. */
    public synchronized int idleCount() {
        return idle.size();
    }

    private Shelf shelfOf(Class<? extends Poolable> type) {
        return shelves.computeIfAbsent(type, key -> new Shelf(key.asSubclass(Poolable.class)));
    }

    private static <T> T given(@Nullable T value, String name) {
        if (value == null) {
            throw new IllegalArgumentException(name + " is null. Pass a value.");
        }
        return value;
    }
}
