package et.timer;

import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.Entity;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WaitTest extends TimerFixture {
    @Test
    void aWaitCompletesAfterItsDelayOrAtItsTime() {
        tickAt(50);
        timers.waitAsync(100, null).thenRun(noting("delay"));
        timers.waitTillAsync(100, unit()).thenRun(noting("till"));

        tickAt(99, 100, 149, 150);

        assertThat(fired).containsExactly("till@100", "delay@150");
        assertThat(timers.pending()).isZero();
    }

    @Test
    void aWaitNeverCompletesInsideTheCall() {
        tickAt(50);
        var waits = List.of(timers.waitAsync(0, null), timers.waitTillAsync(10, null), timers.waitFrameAsync(null));
        assertThat(waits).noneMatch(CompletableFuture::isDone);

        tickAt(50);

        assertThat(waits).allSatisfy(wait -> assertThat(wait).isCompletedWithValue(null));
    }

    @Test
    void waitsTakeTheirTurnAmongTheOtherTimers() {
        timers.after(10, null, noting("b"));
        timers.waitAsync(10, null).thenRun(noting("c"));
        timers.after(10, null, noting("d"));
        timers.waitTillAsync(5, null).thenRun(noting("a"));

        tickAt(10);

        assertThat(fired).containsExactly("a@10", "b@10", "c@10", "d@10");
    }

    @Test
    void begunInUpdateAWaitOfZeroEndsInThatFrameAndAFrameWaitInTheNext() {
        inTheNextUpdate(() -> {
            timers.waitFrameAsync(null).thenRun(noting("frame"));
            timers.waitAsync(0, null).thenRun(noting("zero"));
        });

        tickAt(10, 20, 30);

        assertThat(fired).containsExactly("zero@10", "frame@20");
    }

    @Test
    void aChainOfFrameWaitsTakesAFrameALinkThoughTheClockStands() {
        var done = timers.waitFrameAsync(null)
                .thenCompose(nothing -> timers.waitFrameAsync(null))
                .thenCompose(nothing -> timers.waitFrameAsync(null))
                .thenApply(nothing -> world.frame());

        tickAt(0, 0, 0, 0);

        assertThat(done).isCompletedWithValue(3L);
    }

    @Test
    void aFrameWaitThatHasSatOutAPassCanStillBeCancelled() {
        var wait = new AtomicReference<CompletableFuture<Void>>();
        inTheNextUpdate(() -> wait.set(timers.waitFrameAsync(null)));
        tickAt(10);
        timers.after(0, null, noting("bystander"));

        wait.get().cancel(false);

        assertThat(timers.pending()).isOne();
        tickAt(20);
        assertThat(fired).containsExactly("bystander@20");
    }

    @Test
    void cancellingOrCompletingAWaitRemovesItsTimerAtOnce() {
        timers.waitAsync(100, unit()).cancel(false);
        timers.waitTillAsync(100, null).complete(null);
        timers.waitFrameAsync(null).cancel(true);

        assertThat(timers.pending()).isZero();
    }

    @Test
    void cancellingFromAnotherThreadRemovesTheTimerInTheNextFrame() {
        var wait = timers.waitAsync(100, null);

        elsewhere(() -> wait.cancel(false));
        tickAt(1);

        assertThat(timers.pending()).isZero();
    }

    @Test
    void aWaitIsCancelledWhenItsOwnerIsDisposedOrDetached() {
        for (Consumer<Entity> end : List.<Consumer<Entity>>of(Entity::dispose, Entity::detach)) {
            Unit unit = unit();
            var waits = List.of(timers.waitAsync(1, unit), timers.waitTillAsync(1, unit), timers.waitFrameAsync(unit));
            waits.forEach(wait -> wait.thenRun(noting("on a dead entity")));

            end.accept(unit);

            assertThat(waits).allMatch(CompletableFuture::isCancelled);
            assertThat(timers.pending()).isZero();
        }
        tickAt(1);
        assertThat(fired).isEmpty();
    }

    @Test
    void whoHearsOfTheCancellationFindsTheOwnersOtherTimersGone() {
        Unit unit = unit();
        long before = timers.after(1, unit, () -> {});
        var wait = timers.waitAsync(1, unit);
        long after = timers.after(1, unit, () -> {});
        wait.whenComplete(
                (nothing, error) -> note(timers.remainingMillis(before) + " " + timers.remainingMillis(after)));

        unit.dispose();

        assertThat(fired).containsExactly("-1 -1@0");
    }

    @Test
    void aWaitSurvivesAMoveOfItsOwner() {
        Unit unit = unit();
        var wait = timers.waitAsync(10, unit);

        unit().addChild(unit);
        tickAt(10);

        assertThat(wait).isCompleted();
    }

    @Test
    void closingTheWorldCancelsWaitsWithAndWithoutAnOwner() {
        var waits = List.of(timers.waitAsync(1, null), timers.waitAsync(1, unit()), timers.waitFrameAsync(null));

        world.close();

        assertThat(waits).allMatch(CompletableFuture::isCancelled);
    }

    @Test
    void aContinuationThatThrowsDelaysNoTimerAndIsAFailureIfObserved() {
        var thrown = new IllegalStateException("boom");
        world.observe(timers.waitAsync(1, null).thenRun(() -> {
            throw thrown;
        }));
        timers.after(1, null, noting("next"));

        tickAt(1);

        assertThat(takeOnlyFailure().cause()).isSameAs(thrown);
        assertThat(fired).containsExactly("next@1");
    }
}
