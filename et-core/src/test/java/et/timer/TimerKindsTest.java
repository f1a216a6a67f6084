package et.timer;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.event.EventSystem;
import et.event.Invoke;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TimerKindsTest extends TimerFixture {
    @Test
    void aOnceTimerFiresAtItsTimeAndNeverEarly() {
        tickAt(50);
        timers.newOnceTimer(100, NOTE, "once");

        tickAt(99, 100, 101, 200);

        assertThat(fired).containsExactly("once@100");
        assertThat(timers.pending()).isZero();
    }

    @Test
    void aDelayCountsFromTheFramesTimeAndNotFromTheClock() {
        tickAt(50);
        clock.advance(30);
        timers.newDelayTimer(100, NOTE, "delay");

        assertThat(timers.now()).isEqualTo(50);
        tickAt(149, 150, 300);

        assertThat(fired).containsExactly("delay@150");
    }

    @Test
    void aTimeInThePastIsDueInTheNextPassAndNotInsideTheCall() {
        tickAt(1000);
        timers.newDelayTimer(0, NOTE, "now");
        timers.newOnceTimer(10, NOTE, "past");
        timers.newOnceTimer(Long.MIN_VALUE, NOTE, "ancient");
        assertThat(fired).isEmpty();

        tickAt(1000);

        assertThat(fired).containsExactly("ancient@1000", "past@1000", "now@1000");
    }

    @Test
    void aRepeatedTimerCountsEachIntervalFromItsLastFiring() {
        timers.newRepeatedTimer(100, NOTE, "r");

        tickAt(99, 130, 200, 229, 230, 1000, 1099, 1100);

        assertThat(fired).containsExactly("r@130", "r@230", "r@1000", "r@1100");
    }

    @Test
    void aFixedRateTimerKeepsItsBeatAndSkipsWhatAStallMissed() {
        tickAt(7);
        timers.newFixedRateTimer(100, NOTE, "f");

        tickAt(106, 130, 206, 207, 1050, 1050, 1106, 1107);

        assertThat(fired).containsExactly("f@130", "f@207", "f@1050", "f@1107");
    }

    @Test
    void aFixedRateTimerDoesNotDriftOnFramesThatMissItsBeat() {
        timers.newFixedRateTimer(100, NOTE, "f");

        tickAt(LongStream.rangeClosed(1, 1000).map(frame -> frame * 33).toArray());

        assertThat(fired).hasSize(330);
    }

    @Test
    void aCountedTimerFiresExactlyItsCountOnItsBeat() {
        long id = timers.newCountedTimer(100, 3, NOTE, "c");

        tickAt(130, 199, 200, 299, 310, 400, 1000);

        assertThat(fired).containsExactly("c@130", "c@200", "c@310");
        assertThat(timers.remove(id)).isFalse();
    }

    @Test
    void aCountOfOneFiresOnce() {
        timers.newCountedTimer(1, 1, NOTE, "c");

        tickAt(1000, 2000);

        assertThat(fired).containsExactly("c@1000");
    }

    @Test
    void aCountedTimerFiresEveryMissedBeatInTheFirstPassAfterAStall() {
        long id = timers.newCountedTimer(100, 5, NOTE, "c");

        tickAt(300);
        assertThat(fired).containsExactly("c@300", "c@300", "c@300");
        assertThat(timers.remainingMillis(id)).isEqualTo(100);

        tickAt(100_000);
        assertThat(fired).hasSize(5);
        assertThat(timers.pending()).isZero();
    }

    @Test
    void frameTimersFireInEveryPassHoweverFarTheClockMoves() {
        List<String> names = List.of("a", "b", "c");
        names.forEach(name -> timers.newFrameTimer(NOTE, name));
        Random random = new Random(1);
        var expected = new ArrayList<String>();

        for (int frame = 0; frame < 100; frame++) {
            tickAt(world.now() + new long[] {0, 1, 50}[random.nextInt(3)]);
            names.forEach(name -> expected.add(name + "@" + world.now()));
        }

        assertThat(fired).hasSize(300).isEqualTo(expected);
    }

    @Test
    void afterRunsALambdaOnceAndEveryAtAFixedRate() {
        timers.after(150, null, noting("after"));
        timers.every(100, null, noting("every"));

        tickAt(130, 149, 150, 200, 750, 799, 800);

        assertThat(fired).containsExactly("every@130", "after@150", "every@200", "every@750", "every@800");
    }

    @Test
    void anIntervalMayBeOneMillisecond() {
        timers.newRepeatedTimer(1, NOTE, "r");

        tickAt(0, 1, 1, 2);

        assertThat(fired).containsExactly("r@1", "r@2");
    }

    @Test
    void eachDurationOverloadArmsItsOwnKindOfTimer() {
        Duration tenth = Duration.ofMillis(100);
        EventSystem.of(world).subscribe(String.class, this::note);
        List<Long> ids = List.of(
                timers.newDelayTimer(tenth, NOTE, "delay"),
                timers.newRepeatedTimer(tenth, NOTE, "repeated"),
                timers.newFixedRateTimer(tenth, NOTE, "fixed"),
                timers.newCountedTimer(tenth, 2, NOTE, "counted"),
                timers.after(tenth, null, noting("after")),
                timers.every(tenth, null, noting("every")),
                timers.publishAfter(tenth, world.root(), "event"));
        timers.waitAsync(tenth, null).thenRun(noting("wait"));
        assertThat(ids).extracting(timers::remainingMillis).containsOnly(100L);

        tickAt(130);

        assertThat(String.join(" ", fired).replace("@130", ""))
                .isEqualTo("delay repeated fixed counted after every event wait");
        assertThat(ids).extracting(timers::remainingMillis).containsExactly(-1L, 100L, 70L, 70L, -1L, 70L, -1L);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 1", "1000000, 1", "1000001, 2"})
    void aDurationIsRoundedUpSoThatNothingFiresEarly(long nanos, long millis) {
        long id = timers.after(Duration.ofNanos(nanos), null, noting("late"));

        assertThat(timers.remainingMillis(id)).isEqualTo(millis);
    }

    @Test
    void argumentsMayBeNull() {
        timers.newDelayTimer(1, NOTE, null);
        timers.newRepeatedTimer(1, PLAIN, null);

        tickAt(1);

        assertThat(fired).containsExactly("null@1", "null@1");
    }

    @Test
    void aPlainInvokeHandlerGetsTheArgumentsInATimerCallback() {
        timers.newDelayTimer(1, PLAIN, "plain");

        tickAt(1);

        assertThat(fired).containsExactly("plain@1");
    }

    @Invoke(Integer.MIN_VALUE + 1)
    static final class Negative extends ATimer<Runnable> {
        @Override
        protected void run(Runnable args) {
            args.run();
        }
    }

    @Test
    void anInvokeIdMayBeNegative() {
        try (World other = Et.builder().register(Negative.class).start()) {
            TimerComponent.of(other).newFrameTimer(Integer.MIN_VALUE + 1, noting("negative"));

            other.tick();
            other.tick();

            assertThat(fired).hasSize(2);
        }
    }

    @Test
    void aTimerHandlerCanBeInvokedByHand() {
        EventSystem.of(world).invoke(NOTE, new TimerCallback("by hand"));

        assertThat(fired).containsExactly("by hand@0");
    }

    @Test
    void aWorldAndItsEntitiesShareOneComponentAndAnotherWorldHasItsOwn() {
        timers.after(1, null, noting("ours"));
        try (World other = Et.builder().clock(clock).start()) {
            clock.advance(1);
            other.tick();

            assertThat(TimerComponent.of(unit())).isSameAs(timers);
            assertThat(TimerComponent.of(other).pending()).isZero();
            assertThat(fired).isEmpty();
        }
    }

    @Test
    void delaysTooLargeToAddSaturate() {
        tickAt(1_700_000_000_000L);
        List<Long> ids = List.of(
                timers.after(Long.MAX_VALUE, null, noting("after")),
                timers.every(Long.MAX_VALUE, null, noting("every")),
                timers.after(ChronoUnit.FOREVER.getDuration(), null, noting("forever")));

        tickAt(world.now() + Duration.ofDays(3653).toMillis());

        assertThat(fired).isEmpty();
        assertThat(timers.pending()).isEqualTo(3);
        assertThat(ids).extracting(timers::remainingMillis).containsOnly(Long.MAX_VALUE - world.now());
        assertThat(ids).allMatch(timers::remove);
    }

    @ParameterizedTest
    @EnumSource(names = {"REPEATED", "FIXED_RATE", "EVERY"})
    void aRepeatNearTheEndOfTimeDoesNotWrapIntoThePast(Kind kind) {
        long id = kind.arm(this, unit());

        tickAt(Long.MAX_VALUE - 2, Long.MAX_VALUE - 1);

        assertThat(fired).hasSize(1);
        assertThat(timers.remainingMillis(id)).isEqualTo(1);
    }

    @Test
    void aRescheduledTimerKeepsItsIdWhileTheStoreGrows() {
        long[] ids = new long[20_000];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = timers.newOnceTimer(5, NOTE, "removed");
            for (int moves = 0; moves < i % 3; moves++) {
                timers.reschedule(ids[i], 6 + moves);
            }
        }

        for (int i = 0; i < ids.length; i++) {
            assertThat(timers.remainingMillis(ids[i])).isEqualTo(5 + i % 3);
            assertThat(timers.remove(ids[i])).isTrue();
        }
        assertThat(timers.pending()).isZero();
    }

    @Test
    @Timeout(20)
    void aJumpOfAHundredYearsFiresWhatIsDueOnceAndInOrder() {
        long century = Duration.ofDays(36_525).toMillis();
        timers.newOnceTimer(century + 1, NOTE, "later");
        timers.newOnceTimer(century, NOTE, "century");
        timers.newDelayTimer(Duration.ofDays(1), NOTE, "day");
        timers.newFixedRateTimer(1, NOTE, "fixed");
        timers.newRepeatedTimer(2, NOTE, "repeated");
        timers.newCountedTimer(3, 2, NOTE, "counted");

        tickAt(century);

        assertThat(fired)
                .map(entry -> entry.replace("@" + century, ""))
                .containsExactly("fixed", "repeated", "counted", "counted", "day", "century");
        assertThat(timers.pending()).isEqualTo(3);
    }
}
