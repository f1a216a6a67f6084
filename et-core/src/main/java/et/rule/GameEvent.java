package et.rule;

import et.event.Routed;
import et.pool.Poolable;

/**
 * An event whose kind and fields are data, so that a table can name them without a class for each.
 *
 * <p>Taken from {@code events.acquire(GameEvent.class)}, it is cleared and recycled after its last delivery: a listener
 * copies out what it wants to keep.
 */
public class GameEvent extends Blackboard implements Routed, Poolable {
    private int eventType;
    private int childType;
    private long subjectId;

    /** Makes an event with no route and no values. */
    public GameEvent() {}

    /** Sets the keys by which listeners are found, each 0 for none, and returns this event. */
    public final GameEvent route(int eventType, int childType, long subjectId) {
        this.eventType = eventType;
        this.childType = childType;
        this.subjectId = subjectId;
        return this;
    }

    @Override
    public final int eventType() {
        return eventType;
    }

    @Override
    public final int childType() {
        return childType;
    }

    @Override
    public final long subjectId() {
        return subjectId;
    }

    @Override
    public final GameEvent set(Key.OfLong key, long value) {
        super.set(key, value);
        return this;
    }

    @Override
    public final GameEvent set(Key.OfDouble key, double value) {
        super.set(key, value);
        return this;
    }

    @Override
    public final <T> GameEvent set(Key<T> key, T value) {
        super.set(key, value);
        return this;
    }

    /** Removes every value and the route. */
    @Override
    public void clear() {
        super.clear();
        route(0, 0, 0);
    }

    /** The route and the contents. */
    @Override
    public String toString() {
        return "GameEvent(eventType=" + eventType + ", childType=" + childType + ", subjectId=" + subjectId + ") "
                + super.toString();
    }
}
