package et.timer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Failure;
import et.core.World;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of a pass, and what removing, rescheduling and failing do to it. */
class TimerPassTest extends TimerFixture {
    private long id;

    @Test
    void aPassFiresByDeadlineAndThenByWhenATimerWasArmed() {
        timers.newOnceTimer(70_000, NOTE, "e");
        timers.newOnceTimer(300, NOTE, "b");
        timers.after(300, null, noting("c"));
        timers.newOnceTimer(5, NOTE, "a");
        tickAt(1);
        timers.newOnceTimer(300, NOTE, "d");

        tickAt(70_000);

        assertThat(order()).isEqualTo("abcde");
    }

    @Test
    void aRepeatGoesBehindTimersThatWereArmedBeforeItLastFired() {
        timers.newFixedRateTimer(100, NOTE, "r");
        timers.newOnceTimer(200, NOTE, "a");
        tickAt(100);
        timers.newOnceTimer(200, NOTE, "b");

        tickAt(200);

        assertThat(order()).isEqualTo("rarb");
    }

    @Test
    void missedBeatsAreRankedEachByItsOwnDeadline() {
        timers.newCountedTimer(100, 4, NOTE, "x");
        timers.newCountedTimer(150, 2, NOTE, "y");
        timers.newOnceTimer(200, NOTE, "a");
        timers.newOnceTimer(350, NOTE, "b");

        tickAt(1000);

        assertThat(order()).isEqualTo("xyaxyxbx");
    }

    @Test
    void aTimerArmedInAPassWaitsForTheNextHoweverEarlyItsDeadline() {
        timers.after(10, null, () -> timers.newOnceTimer(-5, NOTE, "b"));
        timers.after(20, null, noting("a"));

        tickAt(20);
        assertThat(order()).isEqualTo("a");
        tickAt(20);
        assertThat(order()).isEqualTo("ab");
    }

    @Test
    void aTimerThatKeepsArmingItselfWithNoDelayFiresOnceAFrame() {
        timers.after(0, null, new Runnable() {
            @Override
            public void run() {
                note("a");
                timers.after(0, null, this);
            }
        });

        tickAt(0, 0, 0);

        assertThat(order()).isEqualTo("aaa");
    }

    @Test
    void aTimerArmedInUpdateCanFireInTheSameFrame() {
        inTheNextUpdate(() -> timers.after(0, null, noting("a")));

        tickAt(5);

        assertThat(fired).containsExactly("a@5");
    }

    @Test
    void aTimerRemovedBeforeItsTurnDoesNotFireAndNeitherDoesOneArmedInItsPlace() {
        timers.after(10, null, () -> {
            assertThat(timers.remove(id)).isTrue();
            timers.newOnceTimer(20, NOTE, "c");
        });
        id = timers.after(20, null, noting("a"));
        timers.after(20, null, noting("b"));

        tickAt(20);
        assertThat(order()).isEqualTo("b");
        tickAt(20);
        assertThat(order()).isEqualTo("bc");
    }

    @Test
    void aTimerRescheduledBeforeItsTurnWaitsForTheNextPass() {
        timers.after(10, null, () -> assertThat(timers.reschedule(id, 15)).isTrue());
        id = timers.after(20, null, noting("a"));

        tickAt(20, 21, 22);

        assertThat(fired).containsExactly("a@21");
    }

    @Test
    void aOnceTimerIsNoLongerArmedInItsOwnCallback() {
        id = timers.after(
                10,
                null,
                () -> note(List.of(
                        timers.pending(), timers.remainingMillis(id), timers.reschedule(id, 50), timers.remove(id))));

        tickAt(10, 50);

        assertThat(fired).containsExactly("[0, -1, false, false]@10");
    }

    @Test
    void aRepeatedTimerIsArmedAgainBeforeItsCallbackAndCanRemoveItself() {
        Runnable callback = () -> note(List.of(timers.remainingMillis(id), timers.remove(id)));
        id = timers.newRepeatedTimer(100, RUN, callback);

        tickAt(130, 230);

        assertThat(fired).containsExactly("[100, true]@130");
    }

    @Test
    void aCountedTimerThatRemovesItselfDropsItsMissedBeats() {
        id = timers.newCountedTimer(10, 5, RUN, (Runnable) () -> note(timers.remove(id)));

        tickAt(1000, 2000);

        assertThat(fired).containsExactly("true@1000");
    }

    @Test
    void aCountedTimerIsArmedInEveryCallbackButItsLast() {
        id = timers.newCountedTimer(10, 3, RUN, (Runnable) () -> note(timers.remainingMillis(id)));

        tickAt(25, 30);

        assertThat(fired).containsExactly("0@25", "5@25", "-1@30");
    }

    @ParameterizedTest
    @EnumSource
    void removeIsTrueOnceAndTheTimerNeverFires(Kind kind) {
        id = kind.arm(this, unit());

        assertThat(id).isNotZero();
        assertThat(timers.remove(id)).isTrue();
        assertThat(timers.remove(id)).isFalse();
        assertThat(timers.pending()).isZero();
        tickAt(1000);
        assertThat(fired).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void rescheduleKeepsTheIdAndMovesTheNextFiring(Kind kind) {
        id = kind.arm(this, unit());

        assertThat(timers.reschedule(id, 90_000)).isTrue();
        assertThat(timers.reschedule(id, 555)).isTrue();
        assertThat(timers.remainingMillis(id)).isEqualTo(555);
        assertThat(timers.pending()).isOne();
        tickAt(100, 554, 555);
        assertThat(fired).containsExactly("unit@555");
    }

    @Test
    void aRescheduledTimerGoesBehindOthersOfItsDeadline() {
        id = timers.newOnceTimer(100, NOTE, "b");
        timers.newOnceTimer(100, NOTE, "a");

        timers.reschedule(id, 100);
        tickAt(100);

        assertThat(order()).isEqualTo("ab");
    }

    @Test
    void aBeatGoesOnFromWhereItWasRescheduledAndKeepsItsCount() {
        id = timers.newCountedTimer(100, 3, NOTE, "c");
        tickAt(100);

        timers.reschedule(id, 125);
        tickAt(130, 224, 225, 1000);

        assertThat(fired).containsExactly("c@100", "c@130", "c@225");
    }

    @Test
    void remainingMillisCountsDownByFramesAndIsZeroWhenOverdue() {
        id = timers.after(100, null, noting("a"));
        tickAt(30);
        assertThat(timers.remainingMillis(id)).isEqualTo(70);

        timers.reschedule(id, 10);
        assertThat(timers.remainingMillis(id)).isZero();

        tickAt(30);
        assertThat(timers.remainingMillis(id)).isEqualTo(-1);
    }

    @Test
    void aStaleIdNeverNamesALaterTimer() {
        var seen = new HashSet<Long>();
        long removed = timers.after(1, null, noting("a"));
        timers.remove(removed);
        long spent = timers.after(0, null, () -> {});
        tickAt(0);

        for (int i = 0; i < 2000; i++) {
            long later = timers.after(1, null, noting("b"));
            assertThat(seen.add(later)).isTrue();
            assertHarmless(removed);
            assertHarmless(spent);
            assertThat(timers.remove(later)).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 511, 512, -1, 1L << 26, Integer.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE})
    void anIdThatWasNeverGivenIsHarmless(long madeUp) {
        assertHarmless(madeUp);
        timers.remove(timers.after(1, null, noting("a")));
        assertHarmless(madeUp);
        assertThat(timers.pending()).isZero();
    }

    /** An entity that is handed over still holds the id, and its Destroy removes it, as in ET. */
    @Test
    void anIdFromAnotherWorldIsHarmless() {
        try (World gate = Et.builder().start()) {
            Unit player = gate.root().addChild(Unit.class);
            long idAtTheGate = TimerComponent.of(gate).after(100, player, () -> {});
            timers.after(100, null, noting("bystander"));

            player.detach();
            world.root().addChild(player);
            assertHarmless(idAtTheGate);

            tickAt(100);
            assertThat(fired).containsExactly("bystander@100");
        }
    }

    @Test
    void aHandlerThatThrowsIsAFailureAndDelaysNoOtherTimer() {
        var thrown = new IllegalStateException("boom");
        Runnable throwing = () -> {
            throw thrown;
        };
        timers.newRepeatedTimer(10, RUN, throwing);
        timers.newRepeatedTimer(10, NOTE, "a");

        for (long time = 10; time <= 20; time += 10) {
            tickAt(time);
            assertThat(takeOnlyFailure()).isEqualTo(new Failure(Run.class.getName(), throwing, thrown));
        }
        assertThat(fired).containsExactly("a@10", "a@20");
    }

    @Test
    void aPlainInvokeHandlerThatThrowsIsAFailureToo() {
        var thrown = new IllegalStateException("boom");
        timers.newDelayTimer(10, PLAIN, thrown);

        tickAt(10);

        assertThat(takeOnlyFailure()).isEqualTo(new Failure(Plain.class.getName(), thrown, thrown));
    }

    @Test
    void aLambdaThatThrowsIsNamedByItsClassAndGoesOn() {
        timers.every(10, null, () -> {
            throw new IllegalStateException("boom");
        });

        tickAt(10);

        assertThat(takeOnlyFailure().handler()).isEqualTo(TimerPassTest.class.getName() + "::lambda");
        assertThat(timers.pending()).isOne();
    }

    @Test
    void aPassCutShortByRunningOutOfMemoryLosesNoTimer() {
        timers.after(10, null, () -> {
            throw new OutOfMemoryError("simulated");
        });
        timers.newCountedTimer(8, 3, NOTE, "c");
        timers.after(20, null, noting("b"));
        assertThatThrownBy(() -> tickAt(30)).isInstanceOf(OutOfMemoryError.class);
        timers.newOnceTimer(1, NOTE, "a");

        tickAt(30);

        assertThat(order()).isEqualTo("cacbc");
    }

    private void assertHarmless(long stale) {
        assertThat(timers.remainingMillis(stale)).isEqualTo(-1);
        assertThat(timers.reschedule(stale, 0)).isFalse();
        assertThat(timers.remove(stale)).isFalse();
    }

    private String order() {
        return String.join("", fired).replaceAll("@\\d+", "");
    }
}
