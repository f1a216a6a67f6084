package et.core.internal;

import java.util.stream.Stream;

/** What ends together with an entity, a generation of code or a world. It is the anchor of a ring of ties. */
public final class Ties extends Tie {
    /** Silent ties go first, so that no callback meets a timer or listener that should have ended. */
    public void add(Tie tie) {
        Tie before = tie.runsCallbacks() ? previous : this;
        tie.previous = before;
        tie.next = before.next;
        before.next.previous = tie;
        before.next = tie;
    }

    public void takeAll(Ties other) {
        while (other.next != other) {
            Tie tie = other.next;
            tie.untie();
            add(tie);
        }
    }

    /** The ring must not change while the stream is in use. */
    public Stream<Tie> stream() {
        return Stream.iterate(next, tie -> tie != this, tie -> tie.next);
    }

    @Override
    public void end() {
        while (next != this) {
            Tie tie = next;
            tie.untie();
            tie.end();
        }
    }
}
