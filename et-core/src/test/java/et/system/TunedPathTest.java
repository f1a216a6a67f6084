package et.system;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.World;
import java.lang.StackWalker.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The plain path gives the same results, so only this would notice the tuned one falling back to it. */
@Tag("both-paths")
class TunedPathTest {
    private static final boolean PLAIN = Boolean.getBoolean("et.plainPaths");

    static final class Unit extends Entity {
        /** For each call, the hidden class of the framework nearest on the stack, if there was one. */
        final List<Class<?>> copies = new ArrayList<>();

        int calls;

        void look() {
            calls++;
            StackWalker.getInstance(Set.of(Option.SHOW_HIDDEN_FRAMES, Option.RETAIN_CLASS_REFERENCE))
                    .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                            .filter(type -> type.isHidden()
                                    && !type.isSynthetic()
                                    && type.getName().startsWith("et."))
                            .findFirst())
                    .ifPresent(copies::add);
        }
    }

    @ObjectSystem
    static final class Move implements UpdateSystem<Unit>, LateUpdateSystem<Unit> {
        @Override
        public void update(Unit self) {
            self.look();
        }

        @Override
        public void lateUpdate(Unit self) {
            self.look();
        }
    }

    @ObjectSystem
    static final class Think implements UpdateSystem<Unit> {
        @Override
        public void update(Unit self) {
            self.look();
        }
    }

    @Test
    void eachSystemRunsInItsOwnCopyOfTheLoopUnlessPlainPathsAreAskedFor() {
        try (World world = Et.builder().register(Move.class, Think.class).start()) {
            Unit unit = world.root().addChild(Unit.class);

            world.tick();
            world.tick();

            assertThat(unit.calls).isEqualTo(6);
            assertThat(unit.copies).hasSize(PLAIN ? 0 : 6);
            assertThat(Set.copyOf(unit.copies)).hasSize(PLAIN ? 0 : 3);
        }
    }
}
