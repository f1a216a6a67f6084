package et.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import et.Et;
import et.core.ManualClock;
import et.core.ScaledClock;
import et.core.World;
import et.timer.TimerComponent;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockTest {
    private final ManualClock source = new ManualClock(1000);
    private final ScaledClock scaled = new ScaledClock(source);

    @Test
    void aManualClockMovesOnlyWhenTold() {
        assertThat(source.millis()).isEqualTo(1000);

        source.advance(0);
        source.advance(5);
        source.advance(Duration.ofSeconds(2));

        assertThat(source.millis()).isEqualTo(3005);
        assertThat(source.instant()).isEqualTo(Instant.ofEpochMilli(3005));
    }

    @Test
    void aManualClockAddsUpPartsOfAMillisecond() {
        for (int frame = 0; frame < 60; frame++) {
            source.advance(Duration.ofNanos(16_666_667));
        }

        assertThat(source.millis()).isEqualTo(2000);
    }

    @Test
    void aManualClockDoesNotGoBack() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.advance(-1))
                .withMessageContaining("millis is -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> source.advance(Duration.ofNanos(-1)))
                .withMessageContaining("Pass zero or more");
        assertThatIllegalArgumentException().isThrownBy(() -> source.advance(null));

        assertThat(source.millis()).isEqualTo(1000);
    }

    @Test
    void aManualClockRunsFromTheFirstMillisecondToTheLastAndStopsThere() {
        var clock = new ManualClock(Long.MIN_VALUE);
        clock.advance(Long.MAX_VALUE);
        assertThat(clock.millis()).isEqualTo(-1);
        clock.advance(Long.MAX_VALUE);
        assertThat(clock.millis()).isEqualTo(Long.MAX_VALUE - 1);

        clock.advance(2);
        clock.advance(ChronoUnit.FOREVER.getDuration());

        assertThat(clock.millis()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aScaledClockStartsAtItsSourcesTimeAndSpeed() {
        assertThat(scaled.millis()).isEqualTo(1000);

        source.advance(10);

        assertThat(scaled.instant()).isEqualTo(Instant.ofEpochMilli(1010));
    }

    @Test
    void aScaleAppliesFromWhenItIsSet() {
        source.advance(10);
        scaled.setScale(3);
        source.advance(100);
        scaled.setScale(0);
        source.advance(5000);
        scaled.setScale(0.5);
        source.advance(2000);

        assertThat(scaled.millis()).isEqualTo(1000 + 10 + 300 + 1000);
    }

    @Test
    void slowMotionLosesNoTimeHoweverOftenItIsRead() {
        scaled.setScale(0.25);

        for (int step = 1; step <= 100; step++) {
            source.advance(1);
            assertThat(scaled.millis()).isEqualTo(1000 + step / 4);
        }
    }

    @Test
    void aPausedClockStandsAndResumesWithoutAJumpAtTheCurrentScale() {
        source.advance(10);
        scaled.pause();
        scaled.pause();
        scaled.setScale(2);
        source.advance(5000);
        assertThat(scaled.millis()).isEqualTo(1010);

        source.advance(5000);
        scaled.resume();
        source.advance(100);
        scaled.resume();

        assertThat(scaled.millis()).isEqualTo(1210);
    }

    @Test
    void aScaledClockStandsWhileItsSourceIsBehind() {
        var reading = new AtomicLong(1000);
        var clock = new ScaledClock(() -> Instant.ofEpochMilli(reading.get()));

        reading.set(400);
        assertThat(clock.millis()).isEqualTo(1000);
        reading.set(1001);
        assertThat(clock.millis()).isEqualTo(1001);
    }

    @Test
    void aHugeScaleSaturates() {
        scaled.setScale(Double.MAX_VALUE);
        source.advance(10);
        assertThat(scaled.millis()).isEqualTo(Long.MAX_VALUE);

        source.advance(10);
        assertThat(scaled.millis()).isEqualTo(Long.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.001, Double.NaN, Double.POSITIVE_INFINITY})
    void aScaleThatIsNoSpeedIsRefused(double scale) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> scaled.setScale(scale))
                .withMessage("scale is " + scale + ". Pass a finite number, 0 or more.");

        source.advance(10);
        assertThat(scaled.millis()).isEqualTo(1010);
    }

    @Test
    void aClockIsRequired() {
        assertThatIllegalArgumentException().isThrownBy(() -> new ScaledClock(null));
        assertThatIllegalArgumentException().isThrownBy(() -> Et.builder().clock(null));
    }

    @Test
    void pausingTheClockStopsTimersButNotFrames() {
        try (World world = Et.builder().clock(scaled).start()) {
            var wait = TimerComponent.of(world).waitAsync(100, null);
            var nextFrame = TimerComponent.of(world).waitFrameAsync(null);

            scaled.pause();
            source.advance(5000);
            world.tick();
            assertThat(wait).isNotDone();
            assertThat(nextFrame).isCompleted();

            scaled.resume();
            scaled.setScale(10);
            source.advance(10);
            world.tick();
            assertThat(wait).isCompleted();
            assertThat(world.deltaMillis()).isEqualTo(100);
        }
    }
}
