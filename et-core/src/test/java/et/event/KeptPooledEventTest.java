package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.Scene;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pooled event that went to someone who may keep it is never recycled. */
@Tag("both-paths")
class KeptPooledEventTest extends EventFixture {
    @EventPolicy(allowNoHandler = false)
    static class Demanding extends Shot {}

    static class Misfire extends Shot implements SelfExecuting {
        @Override
        public void execute(Scene scene) {
            throw new IllegalStateException("misfire");
        }
    }

    static class Unaimed extends Shot implements Routed {
        @Override
        public long subjectId() {
            throw new IllegalStateException("no target");
        }
    }

    static class Sticky extends Shot {
        @Override
        public void clear() {
            throw new IllegalStateException("stuck");
        }
    }

    @Event
    static class Apply extends Scripted<Shot> {}

    @Event
    static class Save extends ScriptedAsync<Shot> {}

    @BeforeEach
    void startWorld() {
        start();
    }

    @Test
    void oneThatWentToNextBelongsToTheCallerFromThenOn() {
        CompletableFuture<Shot> next = events.on(Shot.class).next();
        Shot shot = send(Shot.class);
        assertThat(next).isCompletedWithValue(shot);

        publish(shot);

        assertKept(shot);
    }

    @Test
    void aOnceListenerOrANextThatDoesNotMatchKeepsNothing() {
        events.on(Shot.class).once().subscribe(logs("once"));
        events.on(Shot.class).filter(shot -> false).next();

        assertThat(send(Shot.class).clears).isOne();
    }

    @Test
    void aHandlersFailureKeepsItButNotTheFollowingEvent() {
        start(Apply.class);
        when(Apply.class, fails());
        assertKeptByFailure(send(Shot.class));

        when(Apply.class, logs("mended"));
        assertThat(send(Shot.class).clears).isOne();
    }

    @Test
    void aFailureOnAnotherEventDoesNotKeepIt() {
        events.subscribe(Shot.class, shot -> publish(new Ping()));
        events.subscribe(Ping.class, fails());

        Shot shot = send(Shot.class);
        publish(new Ping());

        assertThat(takeFailures()).hasSize(2);
        assertThat(shot.clears).isOne();
    }

    @Test
    void aListenersFailureKeepsItThroughALaterDelivery() {
        events.on(Shot.class).once().subscribe(shot -> events.post(root, shot));
        events.on(Shot.class).once().subscribe(fails());
        Shot shot = send(Shot.class);

        world.tick();

        assertKeptByFailure(shot);
    }

    @Test
    void aFiltersFailureKeepsIt() {
        events.on(Shot.class).filter(shot -> 1 / shot.clears > 0).subscribe(logs("listener"));

        assertKeptByFailure(send(Shot.class));
    }

    @Test
    void itsOwnFailureKeepsIt() {
        assertKeptByFailure(send(Misfire.class));
    }

    @Test
    void aFailureInOnUnhandledKeepsIt() {
        events.onUnhandled(fails());

        assertKeptByFailure(send(Shot.class));
    }

    @Test
    void aStageThatFailsLaterKeepsIt() {
        start(Save.class);
        Shot shot = send(Shot.class);

        stages.get(0).completeExceptionally(boom);

        assertKeptByFailure(shot);
    }

    @Test
    void aFailureOnAnExecutorKeepsIt() {
        events.on(Shot.class).executor(tasks::add).subscribe(fails());
        Shot shot = send(Shot.class);

        thrownElsewhere(this::runTasks);
        world.tick();

        assertKeptByFailure(shot);
    }

    @Test
    void anExecutorsRefusalKeepsIt() {
        events.on(Shot.class).executor(task -> fails().accept(task)).subscribe(logs("refused"));

        assertKeptByFailure(send(Shot.class));
    }

    @ParameterizedTest
    @ValueSource(classes = {Demanding.class, Unaimed.class})
    void aPostThatCannotBeDeliveredKeepsIt(Class<? extends Shot> type) {
        Shot shot = events.acquire(type);
        events.post(root, shot);

        world.tick();

        assertKeptByFailure(shot);
    }

    @Test
    void theDepthLimitKeepsTheOneThatItReportsAndRecyclesTheRest() {
        start(builder().maxPublishDepth(1));
        List<Shot> dropped = List.of(events.acquire(Shot.class), events.acquire(Shot.class));
        events.subscribe(Ping.class, ping -> dropped.forEach(this::publish));

        publish(new Ping());

        assertKeptByFailure(dropped.get(0));
        assertThat(dropped.get(1).clears).isOne();
    }

    @Test
    void aClearThatThrowsIsAFailureAndTheEventLeavesThePool() {
        Shot sticky = send(Sticky.class);
        assertKeptByFailure(sticky);

        events.subscribe(Shot.class, logs("listener"));
        assertThat(heard(sticky)).containsExactly("listener");
    }

    @Test
    void eventsWithTheSameIdentityHashAreToldApart() {
        Map<Integer, Shot> byHash = new HashMap<>();
        for (int pairs = 0; pairs < 2; ) {
            Shot newer = events.acquire(Shot.class);
            Shot older = byHash.put(System.identityHashCode(newer), newer);
            if (older != null) {
                Shot kept = pairs++ == 0 ? older : newer;
                Shot recycled = kept == older ? newer : older;
                byHash.remove(System.identityHashCode(newer));
                events.on(Shot.class).next();

                Stream.of(kept, kept, recycled).forEach(this::publish);

                assertThat(kept.clears).isZero();
                assertThat(recycled.clears).isOne();
                assertThat(events.acquire(Shot.class)).isSameAs(recycled);
            }
        }
    }

    private Shot send(Class<? extends Shot> type) {
        Shot shot = events.acquire(type);
        publish(shot);
        return shot;
    }

    private void assertKeptByFailure(Shot shot) {
        assertThat(takeFailure().subject()).isSameAs(shot);
        assertKept(shot);
    }

    private void assertKept(Shot shot) {
        assertThat(shot.clears).isZero();
        assertThat(events.acquire(shot.getClass())).isNotSameAs(shot);
    }
}
