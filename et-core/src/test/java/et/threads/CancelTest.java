package et.threads;

import static et.support.Threads.askElsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.Failure;
import et.core.World;
import et.event.EventPolicy;
import et.event.EventSystem;
import et.scan.Catalog;
import et.support.Threads;
import et.timer.CoroutineLock;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Any thread may cancel a future that the world gave out. */
class CancelTest extends WithWorlds {
    @EventPolicy(allowMultiHandler = false)
    record Reply() {}

    private final World world = closeLater(builder().inboxCapacity(1).start());
    private final TimerComponent timers = TimerComponent.of(world);
    private final Unit unit = world.root().addChild(Unit.class);
    private final CompletableFuture<String> load = new CompletableFuture<>();

    @Test
    void aCancelledWaitLosesItsTimerAtTheNextFrameEvenIfTheInboxIsFull() {
        CompletableFuture<Void> wait = timers.waitAsync(1000, unit);
        world.execute(() -> {});

        cancelElsewhere(wait);
        assertThat(timers.pending()).isOne();
        world.tick();

        assertThat(timers.pending()).isZero();
    }

    @Test
    void aWaitCancelledJustBeforeItsTurnDoesNotGoOnAndHarmsNoOtherTimer() {
        var waits = new ArrayList<CompletableFuture<Void>>();
        timers.after(0, null, () -> cancelElsewhere(waits.get(0)));
        waits.add(timers.waitAsync(0, unit));
        waits.get(0).thenRun(note("went on"));
        world.tick();

        timers.after(0, null, note("first newcomer"));
        timers.after(0, null, note("second newcomer"));
        world.tick();

        assertThat(log).containsExactly("first newcomer", "second newcomer");
    }

    @Test
    void aCancelledAwaitLeavesItsStageAloneAndItsFailureIsStillReported() {
        CompletableFuture<String> awaited = unit.await(load);

        cancelElsewhere(awaited);
        world.tick();
        assertThat(load).isNotDone();
        load.completeExceptionally(boom);

        assertThat(takeFailures()).extracting(Failure::cause).containsExactly(boom);
    }

    @Test
    void aCancelledNextUnsubscribes() {
        EventSystem events = EventSystem.of(world);

        cancelElsewhere(events.on(Reply.class).next());
        world.tick();

        assertThat(events.subscribe(Reply.class, reply -> {}).isActive()).isTrue();
    }

    @Test
    void aCancelledJobThatWasWaitingNeverStarts() {
        CoroutineLock lock = CoroutineLock.of(world);
        lock.run("key", null, 1000, () -> load);
        CompletableFuture<Boolean> second =
                lock.run("key", null, 1000, () -> CompletableFuture.completedFuture(log.add("second")));
        lock.run("key", null, 1000, () -> CompletableFuture.completedFuture(log.add("third")));

        cancelElsewhere(second);
        load.complete("row");

        assertThat(log).containsExactly("third");
    }

    @Test
    void aSubmissionCancelledBeforeItsTurnDoesNotRun() {
        cancelElsewhere(world.submit(() -> log.add("ran")));

        world.tick();

        assertThat(log).isEmpty();
    }

    @Test
    void whatASubmissionThrowsAfterItWasCancelledIsAFailure() {
        var own = new ArrayList<Future<?>>();
        own.add(world.submit(() -> {
            cancelElsewhere(own.get(0));
            throw boom;
        }));

        world.tick();

        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.handler()).startsWith(CancelTest.class.getName());
            assertThat(failure.cause()).isSameAs(boom);
        });
    }

    @Test
    void aCancelledReloadDoesNotHappen() {
        var before = world.catalog();

        cancelElsewhere(askElsewhere(() -> world.reload(Catalog.of(DoHandler.class))));
        world.tick();

        assertThat(world.catalog()).isSameAs(before);
    }

    @Test
    @Tag("slow")
    void eachWaitEitherGoesOnOrIsCancelledWhenCancellingRacesWithTheTimerPass() {
        for (int round = 0; round < 50; round++) {
            List<CompletableFuture<Void>> waits = new ArrayList<>();
            log.clear();
            for (int i = 0; i < 500; i++) {
                waits.add(timers.waitAsync(0, unit));
                waits.get(i).thenRun(() -> log.add(Threads.name()));
            }

            Future<?> canceller = Threads.inBackground(() -> waits.forEach(wait -> wait.cancel(false)));
            world.tick();
            Threads.resultOf(canceller);
            world.tick();

            int wentOn =
                    (int) waits.stream().filter(wait -> !wait.isCancelled()).count();
            assertThat(log).filteredOn(Threads.STRANGER::equals).isEmpty();
            assertThat(log).hasSize(wentOn);
            assertThat(timers.pending()).isZero();
        }
    }

    private static void cancelElsewhere(Future<?> future) {
        assertThat(askElsewhere(() -> future.cancel(false))).isTrue();
        assertThat(future.isCancelled()).isTrue();
    }
}
