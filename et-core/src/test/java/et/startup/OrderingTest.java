package et.startup;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.World;
import et.entity.Journal;
import et.entity.Node;
import et.event.Event;
import et.event.EventSystem;
import et.system.AwakeSystem;
import et.system.DestroySystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("both-paths")
class OrderingTest extends Starting {
    abstract static class Both extends Signer
            implements AwakeSystem<Node>,
                    UpdateSystem<Node>,
                    LateUpdateSystem<Node>,
                    LoadSystem<Node>,
                    DestroySystem<Node> {
        @Override
        public void awake(Node self) {
            sign(self, "awake ");
        }

        @Override
        public void update(Node self) {
            sign(self, "update ");
        }

        @Override
        public void lateUpdate(Node self) {
            sign(self, "lateUpdate ");
        }

        @Override
        public void load(Node self) {
            sign(self, "load ");
        }

        @Override
        public void destroy(Node self) {
            sign(self, "destroy ");
        }

        private void sign(Node self, String kind) {
            self.world().singleton(Journal.class).note(kind + getClass().getSimpleName());
        }
    }

    @Event
    @ObjectSystem
    static final class J extends Both {}

    @Event
    @ObjectSystem
    static final class C extends Both {}

    @Event
    @ObjectSystem
    static final class A extends Both {}

    @Event
    @ObjectSystem
    static final class H extends Both {}

    @Event
    @ObjectSystem
    static final class E extends Both {}

    @Event
    @ObjectSystem
    static final class B extends Both {}

    @Event
    @ObjectSystem
    static final class I extends Both {}

    @Event
    @ObjectSystem
    static final class D extends Both {}

    @Event
    @ObjectSystem
    static final class G extends Both {}

    @Event
    @ObjectSystem
    static final class F extends Both {}

    @Event(order = Integer.MIN_VALUE)
    @ObjectSystem(order = Integer.MIN_VALUE)
    static final class Soonest extends Both {}

    @Event(order = Integer.MAX_VALUE)
    @ObjectSystem(order = Integer.MAX_VALUE)
    static final class AtLast extends Both {}

    @Test
    void handlersOfEqualOrderRunByNameHoweverTheyWereRegistered() {
        List<Class<?>> classes =
                Arrays.asList(A.class, B.class, C.class, D.class, E.class, F.class, G.class, H.class, I.class, J.class);
        var random = new Random(4);

        for (int world = 0; world < 20; world++) {
            Collections.shuffle(classes, random);

            assertThat(String.join("", signatures(start(classes.toArray(Class<?>[]::new)))))
                    .isEqualTo("ABCDEFGHIJ");
        }
    }

    @Test
    void orderComesFirstThenAnnotatedClassesThenListenersAsSubscribed() {
        World world = start(AtLast.class, B.class, A.class, Soonest.class);
        EventSystem events = EventSystem.of(world);
        events.subscribe(Journal.class, heard -> heard.note("z"));
        events.subscribe(Journal.class, heard -> heard.note("y"));
        events.on(Journal.class).order(-1).subscribe(heard -> heard.note("early"));

        assertThat(signatures(world)).containsExactly("Soonest", "early", "A", "B", "z", "y", "AtLast");
    }

    @ParameterizedTest
    @ValueSource(strings = {"awake", "update", "lateUpdate", "load", "destroy"})
    void objectSystemsFollowTheSameRule(String kind) {
        World world = start(AtLast.class, B.class, A.class, Soonest.class);

        Node node = world.root().addChild(Node.class);
        world.tick();
        world.load();
        node.dispose();

        assertThat(journal.take(kind)).containsExactly("Soonest", "A", "B", "AtLast");
    }
}
