package et.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class SteadyFrameTest {
    private static final int ROUNDS = 10;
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

            assertThat(fewestBytesInARound(world)).isZero();

            assertThat(unit.calls).isEqualTo(ROUNDS * FRAMES);
            assertThat(unit.requireComponent(Boss.class).calls).isEqualTo(ROUNDS * FRAMES);
            assertThat(world.singleton(Phases.class).calls).isEqualTo(2 * ROUNDS * FRAMES);
        }
    }

    /** The best round counts, since linking and compiling allocate now and then. */
    private static long fewestBytesInARound(World world) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(threads.getCurrentThreadAllocatedBytes()).isPositive();
        long fewest = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int frame = 0; frame < FRAMES; frame++) {
                world.tick();
            }
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return fewest;
    }
}
