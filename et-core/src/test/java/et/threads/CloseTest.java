package et.threads;

import static et.support.Threads.askElsewhere;
import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Failure;
import et.core.World;
import et.event.EventSystem;
import et.event.Subscription;
import et.system.TearDownSystem;
import et.timer.TimerComponent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

class CloseTest extends WithWorlds {
    static class Resource implements AutoCloseable {
        Runnable onClose = () -> {};

        @Override
        public void close() {
            onClose.run();
        }
    }

    static final class Cache extends Resource {}

    static final class Saver implements TearDownSystem {
        Runnable onTearDown = () -> {};

        @Override
        public void tearDown(World world) {
            onTearDown.run();
        }
    }

    private final World world = start();
    private final TimerComponent timers = TimerComponent.of(world);
    private final Unit unit = world.root().addChild(Unit.class);

    @Test
    void closingGoesFromTheInboxToTheOldestSingletonAndHappensOnce() {
        world.singleton(Resource.class).onClose = note("older singleton");
        world.singleton(Cache.class).onClose = note("newer singleton");
        timers.waitAsync(5, null).whenComplete((nothing, cancelled) -> log.add("future cancelled"));
        world.singleton(Saver.class).onTearDown = note("tear-down");
        unit.onDestroy = note("destroy");
        unit.onUpdate = note("update");
        timers.after(0, null, note("timer"));
        post(world, note("post"));
        world.execute(note("task"));

        world.close();
        world.close();
        elsewhere(world::close);

        assertThat(log)
                .containsExactly(
                        "post",
                        "task",
                        "destroy",
                        "tear-down",
                        "future cancelled",
                        "newer singleton",
                        "older singleton");
        assertThat(world.frame()).isZero();
        assertThat(timers.pending()).isZero();
    }

    @Test
    void aStepThatThrowsStopsNoLaterStep() {
        world.singleton(Resource.class).onClose = note("reached");
        world.singleton(Cache.class).onClose = explode();
        world.singleton(Saver.class).onTearDown = explode();
        unit.onDestroy = explode();
        world.execute(explode());

        world.close();

        assertThat(log).containsExactly("reached");
        assertThat(takeFailures()).extracting(Failure::cause).containsExactly(boom, boom, boom, boom);
    }

    @Test
    void aFatalErrorWhileClosingStillReleasesEverything() {
        var fatal = new OutOfMemoryError("staged");
        world.singleton(Resource.class).onClose = note("closed");
        world.execute(() -> {
            throw fatal;
        });
        CompletableFuture<Integer> accepted = world.submit(() -> 1);
        CompletableFuture<Void> waiting = timers.waitAsync(5, null);

        assertThatThrownBy(world::close).isSameAs(fatal);

        assertThat(accepted).isCompletedWithValue(1);
        assertThat(waiting).isCancelled();
        assertThat(log).containsExactly("closed");
    }

    @Test
    void aSingletonThatWasGivenIsNotClosed() {
        var given = new Resource();
        given.onClose = note("closed");

        builder().singleton(Resource.class, given).start().close();

        assertThat(log).isEmpty();
    }

    @Test
    void newWorkIsRefusedFromTheFirstStepOn() {
        world.execute(this::assertRefusesWork);
        unit.onDestroy = this::assertRefusesWork;

        world.close();

        elsewhere(this::assertRefusesWork);
        assertThat(log).containsExactly("refused", "refused", "refused");
    }

    @Test
    void aResultThatArrivedBeforeTheCloseReachesItsLiveEntity() {
        var load = new CompletableFuture<String>();
        unit.await(load).thenAccept(row -> log.add(row + ", disposed: " + unit.isDisposed()));
        elsewhere(() -> load.complete("row"));

        world.close();

        assertThat(log).containsExactly("row, disposed: false");
    }

    @Test
    void aFailureThatArrivesDuringDestroyIsHeardBeforeTearDown() {
        var save = new CompletableFuture<Void>();
        world.observe(save);
        unit.onDestroy = () -> elsewhere(() -> save.completeExceptionally(boom));
        world.singleton(Saver.class).onTearDown =
                () -> log.add("failures: " + takeFailures().size());

        world.close();

        assertThat(log).containsExactly("failures: 1");
    }

    @Test
    void aFailureThatArrivesDuringTearDownStillReachesTheSink() {
        var save = new CompletableFuture<Void>();
        world.observe(save);
        world.singleton(Saver.class).onTearDown = () -> elsewhere(() -> save.completeExceptionally(boom));

        world.close();

        assertThat(takeFailures()).extracting(Failure::cause).containsExactly(boom);
    }

    @Test
    void everyFutureThatTheWorldGaveOutIsCancelled() {
        List<CompletableFuture<?>> futures = List.of(
                unit.await(new CompletableFuture<>()),
                world.root().await(new CompletableFuture<>()),
                timers.waitFrameAsync(null),
                EventSystem.of(world).on(String.class).next());

        world.close();

        assertThat(futures).allMatch(CompletableFuture::isCancelled);
    }

    @Test
    void aCancelledFutureCanArmNothingNew() {
        CompletableFuture<?> retry =
                timers.waitAsync(5, null).exceptionallyCompose(cancelled -> timers.waitAsync(5, null));

        world.close();

        assertThatThrownBy(() -> retry.getNow(null)).hasCauseInstanceOf(IllegalStateException.class);
        assertThat(timers.pending()).isZero();
    }

    @Test
    void aReloadThatHasNotBegunFails() {
        CompletableFuture<Void> before = askElsewhere(() -> world.reload(world.catalog()));

        world.close();

        assertThat(before).isCompletedExceptionally();
        assertThat(askElsewhere(() -> world.reload(world.catalog()))).isCompletedExceptionally();
    }

    @Test
    void aClosedWorldRefusesChangesButCanBeAskedForItsResults() {
        Cache cache = world.singleton(Cache.class);
        Subscription subscription = EventSystem.of(world).subscribe(String.class, log::add);

        world.close();
        world.stop();

        assertThat(subscription.isActive()).isFalse();
        assertThat(world.singleton(Cache.class)).isSameAs(cache);
        assertThat(world.instances(Unit.class)).isEmpty();
        List<Runnable> changes = List.of(
                () -> unit.publish("late"),
                () -> EventSystem.of(world).subscribe(String.class, log::add),
                () -> timers.after(1, null, note("late")),
                () -> world.observe(new CompletableFuture<>()),
                () -> world.singleton(Saver.class),
                world::load);
        assertThat(changes)
                .allSatisfy(change -> assertThatIllegalStateException()
                        .isThrownBy(change::run)
                        .withMessageEndingWith("after the world had closed. Start a new world."));
    }

    @Test
    void closingAgainFromAnyStepOfTheCloseDoesNothing() {
        Runnable again = () -> {
            world.close();
            log.add("step");
        };
        world.execute(again);
        unit.onDestroy = again;
        world.singleton(Saver.class).onTearDown = again;
        world.singleton(Cache.class).onClose = again;

        world.close();

        assertThat(log).hasSize(4);
    }

    private void assertRefusesWork() {
        List<Runnable> sends = List.of(
                () -> post(world, note("late")), () -> world.execute(note("late")), () -> world.submit(() -> 1));
        assertThat(sends)
                .allSatisfy(send -> assertThatExceptionOfType(RejectedExecutionException.class)
                        .isThrownBy(send::run)
                        .withMessageContaining("the world is closed or closing"));
        assertThat(tryPost(world, note("late"))).isFalse();
        log.add("refused");
    }
}
