package et.threads;

import static et.threads.Threads.elsewhere;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Failure;
import et.core.World;
import java.util.ArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class RunTest extends WithWorlds {
    private final World world = start();
    private final Unit unit = world.root().addChild(Unit.class);

    @Test
    void stopEndsTheRunAfterTheCurrentFrameAndLeavesTheWorldOpen() {
        unit.onUpdate = note("update");
        world.execute(() -> elsewhere(world::stop));

        world.run(1000);

        assertThat(log).containsExactly("update");
        assertThat(unit.isDisposed()).isFalse();
    }

    @Test
    void aStopThatComesBeforeTheRunEndsThatRunAndNoOther() {
        world.stop();
        world.run(1000);
        assertThat(world.frame()).isZero();

        unit.onUpdate = stopAt(3);
        world.run(1000);
        assertThat(world.frame()).isEqualTo(3);
    }

    @Test
    void closingInsideAFrameEndsTheRun() {
        unit.onUpdate = world::close;

        world.run(1000);

        assertThat(world.frame()).isOne();
        assertThat(unit.isDisposed()).isTrue();
    }

    @Test
    void anInterruptEndsTheRunAndStaysSet() {
        unit.onUpdate = Thread.currentThread()::interrupt;

        world.run(1000);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(world.frame()).isOne();
    }

    @Test
    void framesDoNotNest() {
        world.execute(world::tick);
        world.execute(() -> world.run(30));

        world.tick();
        unit.publish(new Do(world::tick));

        assertThat(world.frame()).isOne();
        assertThat(takeFailures())
                .extracting(Failure::cause)
                .hasOnlyElementsOfType(IllegalStateException.class)
                .extracting(cause -> cause.getMessage().split(" or another callback")[0])
                .containsExactly(
                        "World.tick was called inside a frame",
                        "World.run was called inside a frame",
                        "World.tick was called inside a frame");
    }

    @Test
    void aClosedWorldDoesNotRun() {
        world.close();

        assertThatIllegalStateException().isThrownBy(world::tick).withMessageContainingAll("World.tick", "closed");
        assertThatIllegalStateException()
                .isThrownBy(() -> world.run(30))
                .withMessageContainingAll("World.run", "closed");
    }

    @Test
    void aRateBelowOneIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> world.run(0)).withMessageContaining("fps");
    }

    @Test
    void framesComeNoFasterThanTheRate() {
        unit.onUpdate = stopAt(6);
        long start = System.nanoTime();

        world.run(100);

        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(50));
    }

    @Test
    @Tag("slow")
    void aStallIsNotFollowedByABurstOfFrames() {
        var starts = new ArrayList<Long>();
        long[] stallEnd = {0};
        world.execute(() -> {
            long start = System.nanoTime();
            Threads.waitUntil(() -> System.nanoTime() - start > MILLISECONDS.toNanos(1000));
            stallEnd[0] = System.nanoTime();
        });
        unit.onUpdate = () -> {
            if (world.frame() > 1) {
                starts.add(System.nanoTime());
            }
            stopAt(11).run();
        };

        world.run(50);

        assertThat(starts).hasSize(10);
        for (int i = 0; i < starts.size(); i++) {
            assertThat(starts.get(i) - stallEnd[0]).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(20L * i));
        }
    }

    private Runnable stopAt(long frame) {
        return () -> {
            if (world.frame() == frame) {
                world.stop();
            }
        };
    }
}
