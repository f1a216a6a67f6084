package et.pool;

/** An object that can be emptied and used again. Its class needs a constructor without parameters. */
public interface Poolable {
    /** Forgets all state. Called once each time the object returns to its pool. */
    void clear();
}
