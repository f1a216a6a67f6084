package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Scene;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class NextEventTest extends EventFixture {
    @BeforeEach
    void startWorld() {
        start();
        events.onUnhandled(logs("unhandled"));
    }

    @Test
    void theNextMatchCompletesItAndEndsTheListener() {
        CompletableFuture<Cast> next = events.on(Cast.class)
                .subject(7)
                .filter(cast -> cast.childType() > 1)
                .next();

        publish(new Cast(0, 2, 8));
        publish(new Cast(0, 1, 7));
        assertThat(next).isNotDone();

        assertThat(heard(new Cast(0, 2, 7))).isEmpty();
        assertThat(next).isCompletedWithValue(new Cast(0, 2, 7));
        assertThat(heard(new Cast(0, 3, 7))).containsExactly("unhandled");
    }

    @Test
    void itsContinuationRunsInItsPlaceInTheOrder() {
        events.subscribe(Ping.class, logs("0"));
        events.on(Ping.class).order(2).subscribe(logs("2"));
        events.on(Ping.class).order(1).next().thenAccept(logs("next"));

        assertThat(heard(new Ping())).containsExactly("0", "next", "2");
    }

    @Test
    void aContinuationThatWaitsAgainGetsTheFollowingEvent() {
        CompletableFuture<String> second = events.on(String.class)
                .next()
                .thenCompose(first -> events.on(String.class).next());

        publish("one");
        publish("two");

        assertThat(second).isCompletedWithValue("two");
    }

    @Test
    void itIsCancelledWithItsOwnerItsSceneOrTheWorld() {
        Unit unit = root.addChild(Unit.class);
        Scene map = root.addChild(MapScene.class);
        CompletableFuture<Ping> owned = events.on(Ping.class).owner(unit).next();
        CompletableFuture<Ping> inMap = events.on(Ping.class).in(map).next();
        CompletableFuture<Ping> free = events.on(Ping.class).next();

        unit.dispose();
        assertThat(owned).isCancelled();
        assertThat(inMap).isNotDone();

        map.detach();
        assertThat(inMap).isCancelled();
        assertThat(free).isNotDone();

        world.close();
        assertThat(free).isCancelled();
    }

    @Test
    void cancellingOrCompletingItUnsubscribes() {
        events.on(Ping.class).next().cancel(false);
        events.on(Ping.class).next().complete(new Ping());

        assertThat(heard(new Ping())).containsExactly("unhandled");
    }

    @Test
    void anotherThreadMayCancelIt() {
        CompletableFuture<Ping> next = events.on(Ping.class).next();

        assertThat(thrownElsewhere(() -> next.cancel(false))).isNull();
        assertThat(heard(new Ping())).containsExactly("unhandled");
        world.tick();

        assertThat(heard(new Ping())).containsExactly("unhandled");
    }

    @Test
    void whatOneCancellationPublishesReachesNothingElseOfTheDeadOwner() {
        Unit unit = root.addChild(Unit.class);
        events.on(Pong.class).owner(unit).next().whenComplete((pong, cancelled) -> publish(new Ping()));
        events.on(Ping.class).owner(unit).subscribe(logs("listener"));
        CompletableFuture<Ping> later = events.on(Ping.class).owner(unit).next();

        unit.dispose();

        assertThat(log).doesNotContain("listener");
        assertThat(later).isCancelled();
    }

    @Test
    void whatOneCancellationPublishesReachesNothingElseInTheDeadScene() {
        Scene map = root.addChild(MapScene.class);
        events.on(Ping.class).in(map).subscribe(logs("earlier"));
        events.on(Pong.class).in(map).next().whenComplete((pong, cancelled) -> events.publish(map, new Ping()));
        events.on(Ping.class).in(map).subscribe(logs("later"));
        CompletableFuture<Ping> later = events.on(Ping.class).in(map).next();

        map.dispose();

        assertThat(log).doesNotContain("earlier", "later");
        assertThat(later).isCancelled();
    }

    @Test
    void inALivingSceneItCompletes() {
        Scene map = root.addChild(MapScene.class);
        CompletableFuture<Ping> next = events.on(Ping.class).in(map).next();

        map.publish(new Ping());

        assertThat(next).isCompletedWithValue(new Ping());
    }

    @Test
    void itTakesNoExecutor() {
        assertThatIllegalStateException()
                .isThrownBy(() -> events.on(Ping.class).executor(tasks::add).next())
                .withMessageContainingAll("executor", "thenAcceptAsync");

        assertThat(heard(new Ping())).containsExactly("unhandled");
    }
}
