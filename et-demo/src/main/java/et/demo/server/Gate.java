package et.demo.server;

import et.core.Scene;
import et.event.AEvent;
import et.event.Event;
import et.system.AwakeSystem1;
import et.system.ObjectSystem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The scene that the socket threads post to. It has a {@link Session} for each connection, under the same id. */
final class Gate extends Scene {
    private @Nullable Meadow meadow;

    /** It lives in another world, so it serves here only as an address. */
    Meadow meadow() {
        return Objects.requireNonNull(meadow);
    }

    @ObjectSystem
    static final class Awake implements AwakeSystem1<Gate, Meadow> {
        @Override
        public void awake(Gate self, Meadow meadow) {
            self.meadow = meadow;
        }
    }

    @Event(Gate.class)
    static final class OpenSession extends AEvent<Connection.Opened> {
        @Override
        protected void run(Scene gate, Connection.Opened opened) {
            gate.addChildWithId(opened.connection().id(), new Session(opened.connection()));
        }
    }

    @Event(Gate.class)
    static final class DropSession extends AEvent<Connection.Lost> {
        @Override
        protected void run(Scene gate, Connection.Lost lost) {
            if (gate.getChild(lost.connectionId()) instanceof Session session) {
                session.dispose();
            }
        }
    }
}
