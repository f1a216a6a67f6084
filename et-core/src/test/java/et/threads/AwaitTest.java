package et.threads;

import static et.support.Heap.assertCollected;
import static et.support.Threads.elsewhere;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.World;
import et.support.Threads;
import java.lang.ref.WeakReference;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AwaitTest extends WithWorlds {
    private final World world = start();
    private final Unit unit = world.root().addChild(Unit.class);
    private final CompletableFuture<String> load = new CompletableFuture<>();

    @Test
    void aResultFromAnotherThreadArrivesOnTheOwnerAtTheNextFrame() {
        unit.await(load).thenAccept(row -> log.add(row + " on " + Threads.name()));

        elsewhere(() -> load.complete("row"));
        assertThat(log).isEmpty();
        world.tick();

        assertThat(log).containsExactly("row on " + Threads.name());
    }

    @Test
    void aFailureArrivesUnwrappedOnTheOwnerAndIsLeftToTheFuture() {
        CompletableFuture<Throwable> seen = unit.await(load.thenApply(String::strip))
                .handle((row, error) -> {
                    log.add(Threads.name());
                    return error;
                });

        elsewhere(() -> load.completeExceptionally(boom));
        world.tick();

        assertThat(seen).isCompletedWithValue(boom);
        assertThat(log).containsExactly(Threads.name());
    }

    @Test
    void aStageThatIsDoneCompletesTheFutureAtOnce() {
        assertThat(unit.await(completedFuture("row"))).isCompletedWithValue("row");
        assertThat(unit.await(completedFuture(null))).isCompletedWithValue(null);
        assertThat(unit.await(CompletableFuture.completedStage("row"))).isCompletedWithValue("row");
        assertThat(unit.await(failedFuture(boom)).handle((row, error) -> error)).isCompletedWithValue(boom);
    }

    @Test
    void aStageThatTheOwnerCompletesNeedsNoFrame() {
        CompletableFuture<String> awaited = unit.await(load);

        load.complete("row");

        assertThat(awaited).isCompletedWithValue("row");
    }

    @Test
    void disposingCancelsTheFutureBeforeDestroyButNotTheStage() {
        CompletableFuture<String> awaited = unit.await(load);
        awaited.thenRun(note("then"));
        awaited.whenComplete((row, error) -> log.add(error instanceof CancellationException ? "cancelled" : "other"));
        unit.onDestroy = note("destroy");

        unit.dispose();
        assertThat(load).isNotDone();
        elsewhere(() -> load.complete("row"));
        world.tick();

        assertThat(awaited).isCancelled();
        assertThat(log).containsExactly("cancelled", "destroy");
    }

    @Test
    void aResultThatIsAlreadyInTheInboxDoesNotReachADisposedEntity() {
        CompletableFuture<String> awaited = unit.addComponent(Bag.class).await(load);
        world.execute(unit::dispose);
        elsewhere(() -> load.complete("row"));

        world.tick();

        assertThat(awaited).isCancelled();
    }

    @Test
    void oneCancelledFutureCannotCompleteAnotherOfTheSameDeadEntity() {
        unit.await(new CompletableFuture<>()).whenComplete((row, cancelled) -> load.complete("row"));
        CompletableFuture<String> second = unit.await(load);

        unit.dispose();

        assertThat(second).isCancelled();
    }

    @Test
    void detachingCancelsTheFutureEvenIfTheEntityComesBackAtOnce() {
        unit.await(new CompletableFuture<>()).whenComplete((row, cancelled) -> {
            world.root().addChild(unit);
            load.complete("row");
        });
        CompletableFuture<String> second = unit.await(load);

        unit.detach();

        assertThat(unit.parent()).isSameAs(world.root());
        assertThat(second).isCancelled();
    }

    @Test
    void movingOrDisablingTheEntityKeepsTheFuture() {
        CompletableFuture<String> awaited = unit.await(load);

        world.root().addChild(Area.class).addChild(unit);
        unit.setEnabled(false);
        load.complete("row");

        assertThat(awaited).isCompletedWithValue("row");
    }

    @Test
    void aCancelledStageCancelsTheFuture() {
        CompletableFuture<String> awaited = unit.await(load);

        elsewhere(() -> load.cancel(false));
        world.tick();

        assertThat(awaited).isCancelled();
    }

    @Test
    void aStageThatFailsAfterTheEntityIsGoneIsAFailure() {
        unit.await(load);
        unit.dispose();

        elsewhere(() -> load.completeExceptionally(boom));
        world.tick();

        assertThat(takeFailures()).singleElement().satisfies(failure -> {
            assertThat(failure.handler()).contains("awaited", Unit.class.getName());
            assertThat(failure.cause()).isSameAs(boom);
        });
    }

    @Test
    void aDisposedOrDetachedEntityCannotAwait() {
        unit.dispose();

        assertThatIllegalStateException()
                .isThrownBy(() -> unit.await(load))
                .withMessageContainingAll("Entity.await", "disposed");
        assertThatIllegalStateException()
                .isThrownBy(() -> new Unit().await(load))
                .withMessageContainingAll("Entity.await", "detached");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.root().await(null))
                .withMessageContaining("stage");
    }

    @Test
    @Tag("slow")
    void aStageThatNeverEndsDoesNotKeepADisposedEntityAlive() {
        var reference = new WeakReference<>(world.root().addChild(Bag.class));
        reference.get().await(load).thenRun(reference.get()::markChanged);

        reference.get().dispose();

        assertCollected(reference);
        assertThat(load).isNotDone();
    }

    @Test
    @Tag("slow")
    void aLongLivedEntityDoesNotKeepTheFuturesThatHaveEnded() {
        var completed = new WeakReference<>(unit.await(completedFuture("row")));
        var cancelled = new WeakReference<>(unit.await(new CompletableFuture<>()));

        elsewhere(() -> cancelled.get().cancel(false));
        world.tick();

        assertCollected(completed, cancelled);
    }
}
