package et.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.World;
import et.frame.Phases.Phase;
import et.support.Threads;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** These run in real time. They set only lower bounds, or generous upper ones, so that a busy machine breaks none. */
@Timeout(30)
class RunTest {
    private final Phases phases = new Phases(Et.builder());
    private final World world = phases.world;

    @AfterEach
    void close() {
        phases.close();
    }

    @Test
    void runSleepsBetweenFramesAndStopEndsItAfterTheCurrentOne() {
        List<Phase> seen = phases.record(Phase.UPDATE, () -> stopAtFrame(6));
        long start = System.nanoTime();

        world.run(200);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(25));
        assertThat(world.frame()).isEqualTo(6);
        assertThat(seen).endsWith(Phase.EXECUTE, Phase.LATE_UPDATE, Phase.CLEANUP);
    }

    @Test
    @Tag("slow")
    void theFramesAfterAStallOfASecondComeAtTheUsualPaceWithNoBurst() {
        assertThat(tenFramesAfterAStall(50, 1000)).isGreaterThanOrEqualTo(Duration.ofMillis(9 * 20));
    }

    @Test
    void soDoThoseAfterAShortStall() {
        assertThat(tenFramesAfterAStall(500, 30)).isGreaterThanOrEqualTo(Duration.ofMillis(9 * 2));
    }

    @Test
    void aStoppedWorldCanRunAgain() {
        phases.record(Phase.UPDATE, world::stop);

        world.run(1);
        world.run(1);

        assertThat(world.frame()).isEqualTo(2);
    }

    @Test
    void aStopBeforeRunEndsThatRunAtOnceAndLeavesTickAlone() {
        world.stop();
        world.tick();
        world.run(1000);

        assertThat(world.frame()).isOne();

        phases.record(Phase.UPDATE, () -> stopAtFrame(3));
        world.run(1000);
        assertThat(world.frame()).isEqualTo(3);
    }

    @Test
    void aStopFromAnotherThreadLetsTheFrameFinish() {
        List<Phase> seen = phases.record(Phase.UPDATE, () -> Threads.elsewhere(world::stop));

        world.run(1000);

        assertThat(world.frame()).isOne();
        assertThat(seen).endsWith(Phase.CLEANUP);
    }

    @Test
    void anotherThreadCanStopASleepingRun() {
        Thread owner = Thread.currentThread();
        Thread stopper = new Thread(() -> {
            while (owner.getState() != Thread.State.TIMED_WAITING) {
                Thread.yield();
            }
            world.stop();
        });
        stopper.setDaemon(true);
        phases.record(Phase.UPDATE, () -> {
            if (world.frame() == 1) {
                stopper.start();
            }
        });

        world.run(1);

        assertThat(world.frame()).isPositive();
    }

    @Test
    void aStrayWakeUpDoesNotStartAFrameEarly() {
        phases.record(Phase.CLEANUP, () -> {
            LockSupport.unpark(Thread.currentThread());
            stopAtFrame(3);
        });
        long start = System.nanoTime();

        world.run(100);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(20));
    }

    @Test
    void closingEndsRun() {
        phases.record(Phase.TIMER, world::close);

        world.run(1);

        assertThat(world.frame()).isOne();
        assertThatIllegalStateException().isThrownBy(() -> world.run(1)).withMessageContaining("closed");
    }

    @Test
    void anInterruptEndsRunAndStaysSet() {
        phases.record(Phase.UPDATE, Thread.currentThread()::interrupt);

        world.run(1);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(world.frame()).isOne();
    }

    @Test
    void aRateBelowOneIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> world.run(0)).withMessage("fps is 0. Pass 1 or more.");
    }

    @Test
    void anAbsurdRateJustDoesNotSleep() {
        phases.record(Phase.UPDATE, () -> stopAtFrame(100));

        world.run(Integer.MAX_VALUE);

        assertThat(world.frame()).isEqualTo(100);
    }

    @Test
    void theDefaultClockStartsAtTheWallClockAndKeepsRealTime() {
        long wallBefore = System.currentTimeMillis();
        long nanosBefore = System.nanoTime();
        try (World fresh = Et.builder().start()) {
            long start = fresh.now();
            TimerComponent.of(fresh).after(20, null, fresh::stop);
            fresh.run(500);
            long realMillis = Duration.ofNanos(System.nanoTime() - nanosBefore).toMillis();

            assertThat(start).isBetween(wallBefore - 1000, System.currentTimeMillis() + 1000);
            assertThat(fresh.now() - start).isBetween(20L, realMillis + 1);
        }
    }

    /** From the end of the stall to the start of the tenth frame after it. */
    private Duration tenFramesAfterAStall(int fps, long stallMillis) {
        var times = new ArrayList<Long>();
        phases.record(Phase.UPDATE, () -> {
            if (world.frame() == 1) {
                new CompletableFuture<>()
                        .completeOnTimeout(null, stallMillis, TimeUnit.MILLISECONDS)
                        .join();
            }
            times.add(System.nanoTime());
            stopAtFrame(11);
        });
        world.run(fps);
        return Duration.ofNanos(times.get(10) - times.get(0));
    }

    private void stopAtFrame(long frame) {
        if (world.frame() == frame) {
            world.stop();
        }
    }
}
