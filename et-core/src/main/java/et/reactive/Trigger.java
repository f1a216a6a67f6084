package et.reactive;

/** A kind of change to the matches of an {@link EntityMatcher}, which makes it. It is immutable. */
public final class Trigger {
    static final int ADDED = 1;
    static final int REMOVED = 2;
    static final int CHANGED = 4;

    final EntityMatcher matcher;
    final int changes;

    Trigger(EntityMatcher matcher, int changes) {
        this.matcher = matcher;
        this.changes = changes;
    }

    @Override
    public String toString() {
        return matcher
                + switch (changes) {
                    case ADDED -> " added";
                    case REMOVED -> " removed";
                    case CHANGED -> " changed";
                    default -> " added or removed";
                };
    }
}
