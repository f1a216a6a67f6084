package et.system;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.support.Allocation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class SteadyFrameTest {
    private static final int FRAMES = 100;

    static class Unit extends Entity {
        int calls;
    }

    static final class Boss extends Unit {}

    @ObjectSystem
    static final class Act implements UpdateSystem<Unit>, LateUpdateSystem<Unit> {
        @Override
        public void update(Unit self) {
            self.publish(self);
        }

        @Override
        public void lateUpdate(Unit self) {
            self.requireComponent(Boss.class).calls++;
        }
    }

    @Event
    static final class Hear extends AEvent<Unit> {
        @Override
        protected void run(Scene scene, Unit unit) {
            unit.calls++;
        }
    }

    @WorldSystem
    static final class Phases implements ExecuteSystem, CleanupSystem {
        int calls;

        @Override
        public void execute(World world) {
            calls++;
        }

        @Override
        public void cleanup(World world) {
            calls++;
        }
    }

    @Test
    void aSteadyFrameAllocatesNothing() {
        try (World world =
                Et.builder().register(Act.class, Hear.class, Phases.class).start()) {
            Unit unit = null;
            for (int i = 0; i < 20; i++) {
                unit = world.root().addChild(i % 2 == 0 ? new Unit() : new Boss());
                unit.addComponent(Boss.class).setEnabled(false);
            }

            assertThat(Allocation.ofSteadyCalls(FRAMES, world::tick)).isZero();

            assertThat(unit.calls).isEqualTo(Allocation.ROUNDS * FRAMES);
            assertThat(unit.requireComponent(Boss.class).calls).isEqualTo(Allocation.ROUNDS * FRAMES);
            assertThat(world.singleton(Phases.class).calls).isEqualTo(2 * Allocation.ROUNDS * FRAMES);
        }
    }
}
