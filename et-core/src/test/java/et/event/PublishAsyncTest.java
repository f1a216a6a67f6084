package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import et.core.Failure;
import et.core.Scene;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class PublishAsyncTest extends EventFixture {
    @Event
    static class Load extends ScriptedAsync<Ping> {}

    @Event
    static class Plain extends Scripted<Ping> {}

    @Event
    static class Save extends ScriptedAsync<Ping> {}

    @Event(MapScene.class)
    static class InMaps extends ScriptedAsync<Ping> {}

    @Event
    static class OnPong extends ScriptedAsync<Pong> {}

    @Event
    static class Refused extends AAsyncEvent<Ping> {
        @Override
        protected CompletionStage<?> run(Scene scene, Ping ping) {
            return CompletableFuture.failedStage(new IOException("refused")).thenApply(result -> result);
        }
    }

    @Event
    static class Stageless extends AAsyncEvent<Ping> {
        @Override
        protected CompletionStage<?> run(Scene scene, Ping ping) {
            return null;
        }
    }

    @Test
    void itIsDoneAtOnceIfNoHandlerHasWorkLeft() {
        start(Plain.class, InMaps.class);

        assertThat(events.publishAsync(root, new Ping())).isCompletedWithValue(null);
        assertThat(events.publishAsync(root, new Pong())).isCompletedWithValue(null);
        assertThat(log).containsExactly("Plain");
    }

    @Test
    void allHandlersStartAtOnceInOrderAndTheFutureWaitsForTheLastToFinish() {
        start(Load.class, Plain.class, Save.class);

        CompletableFuture<Void> done = events.publishAsync(root, new Ping());
        assertThat(log).containsExactly("Load", "Plain", "Save");

        stages.get(1).complete(null);
        world.tick();
        assertThat(done).isNotDone();

        stages.get(0).complete(null);
        assertThat(done).isCompleted();
    }

    @Test
    void aStageThatEndsDuringTheDispatchDoesNotEndTheWait() {
        start(Load.class, Plain.class, Save.class);
        when(Plain.class, ping -> stages.get(0).complete(null));

        assertThat(events.publishAsync(root, new Ping())).isNotDone();
    }

    @Test
    void itCompletesOnTheWorldsThread() {
        start(Load.class);
        CompletableFuture<Thread> where =
                events.publishAsync(root, new Ping()).thenApply(done -> Thread.currentThread());

        thrownElsewhere(() -> stages.get(0).complete(null));
        assertThat(where).isNotDone();

        world.tick();
        assertThat(where).isCompletedWithValue(Thread.currentThread());
    }

    @Test
    void aThrowAndAFailedStageAreFailuresAndTheFutureStillWaitsForTheThird() {
        start(Load.class, Refused.class, Save.class);
        when(Load.class, fails());

        CompletableFuture<Void> done = events.publishAsync(root, new Ping());

        assertThat(log).containsExactly("Load", "Save");
        assertThat(takeFailures())
                .extracting(
                        Failure::handler,
                        Failure::subject,
                        failure -> failure.cause().getMessage())
                .containsExactly(
                        tuple(Load.class.getName(), new Ping(), "boom"),
                        tuple(Refused.class.getName(), new Ping(), "refused"));
        assertThat(done).isNotDone();

        stages.get(0).complete(null);
        world.tick();
        assertThat(done).isCompletedWithValue(null);
    }

    @Test
    void aPlainPublishAndAPostObserveTheStageToo() {
        start(Load.class);
        publish(new Ping());
        events.post(root, new Ping());
        world.tick();

        thrownElsewhere(() -> stages.forEach(stage -> stage.completeExceptionally(boom)));
        assertThat(takeFailures()).isEmpty();
        world.tick();

        assertThat(takeFailures()).hasSize(2).containsOnly(new Failure(Load.class.getName(), new Ping(), boom));
    }

    @Test
    void aCancelledStageHasFinishedAndIsNoFailure() {
        start(Load.class);
        CompletableFuture<Void> done = events.publishAsync(root, new Ping());

        stages.get(0).cancel(false);

        assertThat(done).isCompletedWithValue(null);
    }

    @Test
    void aHandlerThatReturnsNoStageIsToldSo() {
        start(Stageless.class);

        assertThat(events.publishAsync(root, new Ping())).isCompleted();
        assertThat(takeFailure().cause()).hasMessageContainingAll(Stageless.class.getName(), "returned null", "AEvent");
    }

    @Test
    void itDoesNotWaitForEventsThatItsHandlersOrLaterCallersPublish() {
        start(Load.class, OnPong.class);
        when(Load.class, ping -> publish(new Pong()));
        CompletableFuture<Void> done = events.publishAsync(root, new Ping());
        publish(new Pong());

        stages.get(1).complete(null);

        assertThat(log).containsExactly("Load", "OnPong", "OnPong");
        assertThat(done).isCompleted();
    }

    @Test
    void itWaitsForListenersOnExecutors() {
        start();
        events.on(Ping.class).executor(tasks::add).subscribe(logs("listener"));

        CompletableFuture<Void> done = events.publishAsync(root, new Ping());
        assertThat(done).isNotDone();

        runTasks();
        assertThat(done).isCompleted();
    }

    @Test
    void cancellingTheFutureNeitherStopsTheHandlerNorHidesItsFailure() {
        start(Load.class);
        events.publishAsync(root, new Ping()).cancel(false);

        assertThat(stages.get(0).completeExceptionally(boom)).isTrue();
        assertThat(takeFailure().cause()).isSameAs(boom);
    }

    @Test
    void theFutureOutlivesItsSceneButNotTheWorld() {
        start(Load.class);
        Scene map = root.addChild(MapScene.class);
        CompletableFuture<Void> done = events.publishAsync(map, new Ping());

        map.dispose();
        assertThat(done).isNotDone();

        world.close();
        assertThat(done).isCancelled();
    }

    @Test
    void aCloseInsideAHandlerComesAfterTheFutureHasCompleted() {
        start(Plain.class);
        when(Plain.class, ping -> world.close());

        assertThat(events.publishAsync(root, new Ping())).isCompletedWithValue(null);
        assertThat(root.isDisposed()).isTrue();
    }
}
