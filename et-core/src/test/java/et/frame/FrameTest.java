package et.frame;

import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Failure;
import et.core.World;
import et.frame.Phases.Phase;
import et.timer.TimerComponent;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("both-paths")
class FrameTest {
    private static final long START = 1_700_000_000_000L;
    private static final long HOUR = 3_600_000;

    private long reading = START;
    private final List<Failure> failures = new ArrayList<>();
    private final Phases phases =
            new Phases(Et.builder().clock(() -> Instant.ofEpochMilli(reading)).onFailure(failures::add));
    private final World world = phases.world;

    @AfterEach
    void closeWithNoFailure() {
        phases.close();
        assertThat(failures).isEmpty();
    }

    @Test
    void aFrameRunsTheInboxUpdateTimersExecuteLateUpdateAndCleanup() {
        List<Phase> seen = phases.record(null, null);

        phases.tick();

        assertThat(seen)
                .containsExactly(
                        Phase.TASK,
                        Phase.POST,
                        Phase.UPDATE,
                        Phase.TIMER,
                        Phase.LAMBDA,
                        Phase.EXECUTE,
                        Phase.LATE_UPDATE,
                        Phase.CLEANUP);
    }

    @Test
    void beforeTheFirstFrameItIsTheStartTime() {
        reading += 500;

        assertThat(List.of(world.now(), world.deltaMillis(), world.frame())).containsExactly(START, 0L, 0L);
    }

    @Test
    void theClockIsReadOnceAndEveryPhaseSeesThatTime() {
        var seen = new ArrayList<List<Long>>();
        phases.listener = phase -> {
            seen.add(List.of(world.now(), world.deltaMillis(), world.frame()));
            reading++;
        };
        reading += 30;

        phases.tick();
        assertThat(seen).hasSize(8).containsOnly(List.of(START + 30, 30L, 1L));

        seen.clear();
        phases.tick();
        assertThat(seen).containsOnly(List.of(START + 38, 8L, 2L));
    }

    @Test
    void timeStandsWhileTheClockIsBehindAndAJumpFiresAFixedRateTimerOnce() {
        var firedAt = new ArrayList<Long>();
        TimerComponent.of(world).every(100, null, () -> firedAt.add(world.now()));

        reading = START - HOUR;
        world.tick();
        assertThat(List.of(world.now(), world.deltaMillis(), world.frame())).containsExactly(START, 0L, 1L);
        assertThat(firedAt).isEmpty();

        reading = START + HOUR;
        world.tick();
        assertThat(world.deltaMillis()).isEqualTo(HOUR);
        assertThat(firedAt).containsExactly(START + HOUR);
    }

    @Test
    void aJumpTooLongToCountSaturatesTheDelta() {
        reading = Long.MIN_VALUE;
        try (World ancient =
                Et.builder().clock(() -> Instant.ofEpochMilli(reading)).start()) {
            reading = START;
            ancient.tick();

            assertThat(ancient.deltaMillis()).isEqualTo(Long.MAX_VALUE);
        }
    }

    @Test
    void aClockThatThrowsCostsThatFrameOnly() {
        var broken = new AtomicBoolean();
        InstantSource clock = () -> Instant.ofEpochMilli(10 / (broken.get() ? 0 : 1));
        try (World other = Et.builder().clock(clock).start()) {
            broken.set(true);
            assertThatThrownBy(other::tick).isInstanceOf(ArithmeticException.class);

            broken.set(false);
            other.tick();
            assertThat(other.frame()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource
    void framesDoNotNest(Phase phase) {
        List<Phase> seen = phases.record(phase, () -> {
            assertThatIllegalStateException()
                    .isThrownBy(world::tick)
                    .withMessageContainingAll("World.tick", "inside a frame", "use post or a timer");
            assertThatIllegalStateException().isThrownBy(() -> world.run(30)).withMessageContaining("World.run");
        });

        phases.tick();

        assertThat(seen).containsExactly(Phase.values());
        assertThat(world.frame()).isOne();
    }

    @Test
    void aHandlerOutsideAnyFrameCannotTickEither() {
        List<Phase> seen = phases.record(
                Phase.POST, () -> assertThatIllegalStateException().isThrownBy(world::tick));

        world.root().publish(Phase.POST);

        assertThat(seen).containsExactly(Phase.POST);
    }

    @ParameterizedTest
    @EnumSource
    void closingInAnyPhaseLetsTheFrameFinish(Phase phase) {
        List<Phase> seen = phases.record(phase, world::close);

        phases.tick();

        assertThat(seen).containsExactly(Phase.values());
        assertThatIllegalStateException().isThrownBy(world::tick).withMessageContaining("closed");
    }

    @Test
    void anotherThreadCannotTickOrRun() {
        elsewhere(() -> {
            assertThatIllegalStateException()
                    .isThrownBy(world::tick)
                    .withMessageContainingAll("World.tick", "stranger");
            assertThatIllegalStateException()
                    .isThrownBy(() -> world.run(30))
                    .withMessageContainingAll("World.run", "stranger");
        });

        assertThat(world.frame()).isZero();
    }
}
