package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Scene;
import et.pool.Poolable;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class PooledEventTest extends EventFixture {
    static class Volley extends Shot {}

    static class Burn extends Shot implements SelfExecuting {
        @Override
        public void execute(Scene scene) {
            if (--damage > 0) {
                TimerComponent.of(scene).publishAfter(10, scene, this);
            }
        }
    }

    @Event
    static class Save extends ScriptedAsync<Shot> {}

    private final List<Integer> damages = new ArrayList<>();

    @BeforeEach
    void startWorld() {
        start();
    }

    @Test
    void anAcquiredEventIsClearedAfterItsLastListenerAndHandedOutAgain() {
        events.subscribe(Shot.class, this::note);
        events.subscribe(Shot.class, this::note);
        Shot shot = shot(5);

        publish(shot);
        assertThat(shot.clears).isOne();
        assertThat(shot(6)).isSameAs(shot);
        root.publish(shot);

        assertThat(damages).containsExactly(5, 5, 6, 6);
        assertThat(shot.clears).isEqualTo(2);
    }

    @Test
    void oneThatTheCallerMadeIsNeverClearedOrHandedOut() {
        events.subscribe(Shot.class, this::note);
        Shot own = new Shot();
        own.damage = 5;

        IntStream.range(0, 3).forEach(i -> publish(own));
        events.post(root, own);
        TimerComponent.of(world).publishAfter(1, root, own);
        advance(1);

        assertThat(damages).containsExactly(5, 5, 5, 5, 5);
        assertThat(own.clears).isZero();
        assertThat(shot(0)).isNotSameAs(own);
    }

    @Test
    void eachClassAndEachWorldHasItsOwnPool() {
        Shot volley = events.acquire(Volley.class);
        publish(volley);
        Shot shot = shot(0);
        publish(shot);
        assertThat(shot).isExactlyInstanceOf(Shot.class);
        assertThat(events.acquire(Volley.class)).isSameAs(volley);

        start();
        assertThat(shot(0)).isNotSameAs(shot);
    }

    @Test
    void anEventUnderWayIsNotHandedOutToItsOwnListener() {
        events.on(Shot.class).once().subscribe(outer -> publish(shot(2)));
        events.subscribe(Shot.class, this::note);

        publish(shot(1));

        assertThat(damages).containsExactly(2, 1);
    }

    @Test
    void onUnhandledStillSeesItsData() {
        events.onUnhandled(event -> note((Shot) event));
        Shot shot = shot(5);

        publish(shot);

        assertThat(damages).containsExactly(5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void anotherThreadMayPostIt() {
        events.subscribe(Shot.class, this::note);
        Shot shot = shot(5);

        assertThat(thrownElsewhere(() -> events.post(root, shot))).isNull();
        assertThat(shot.clears).isZero();
        world.tick();

        assertThat(damages).containsExactly(5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void itsOwnListenerMayPostItAgain() {
        events.on(Shot.class).once().subscribe(shot -> events.post(root, shot));
        events.subscribe(Shot.class, this::note);
        Shot shot = shot(5);
        events.post(root, shot);

        world.tick();
        assertThat(shot.clears).isZero();
        world.tick();

        assertThat(damages).containsExactly(5, 5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void itMayScheduleItselfAgainAndAgain() {
        events.subscribe(Shot.class, this::note);
        Shot burn = events.acquire(Burn.class);
        burn.damage = 3;
        TimerComponent.of(world).publishAfter(10, root, burn);

        IntStream.range(0, 5).forEach(i -> advance(10));

        assertThat(damages).containsExactly(2, 1, 0);
        assertThat(burn.clears).isOne();
    }

    @Test
    void sentAgainTwiceItLastsUntilTheLaterDelivery() {
        events.on(Shot.class).once().subscribe(shot -> {
            events.post(root, shot);
            TimerComponent.of(world).publishAfter(10, root, shot);
        });
        events.subscribe(Shot.class, this::note);
        Shot shot = shot(5);

        publish(shot);
        advance(5);
        advance(5);

        assertThat(damages).containsExactly(5, 5, 5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void anyOtherSecondSendingIsRefused() {
        events.subscribe(Shot.class, this::note);
        Shot queued = shot(1);
        Shot delivered = shot(2);
        events.post(root, queued);
        publish(delivered);

        for (Shot shot : List.of(queued, delivered)) {
            List<Runnable> ways = List.of(
                    () -> publish(shot),
                    () -> events.publishAsync(root, shot),
                    () -> events.post(root, shot),
                    () -> TimerComponent.of(world).publishAfter(1, root, shot));
            ways.forEach(send -> assertThatIllegalStateException()
                    .isThrownBy(send::run)
                    .withMessageContainingAll(Shot.class.getName(), "sent already", "Acquire another"));
        }
        advance(1);

        assertThat(damages).containsExactly(2, 1);
        assertThat(List.of(queued.clears, delivered.clears)).containsOnly(1);
    }

    @Test
    void itsOwnListenerCannotPublishItAgainAtOnce() {
        events.subscribe(Shot.class, this::publish);

        publish(shot(5));

        assertThat(takeFailure().cause()).hasMessageContaining("sent already");
    }

    @Test
    void aRefusedSendingLeavesItWithTheCaller() {
        start(builder().inboxCapacity(1));
        events.subscribe(Shot.class, this::note);
        events.post(root, new Ping());
        Shot shot = shot(5);

        assertThat(events.tryPost(root, shot)).isFalse();
        assertThatThrownBy(() -> events.post(root, shot)).isInstanceOf(RejectedExecutionException.class);
        assertThatIllegalStateException().isThrownBy(() -> events.publish(new MapScene(), shot));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimerComponent.of(world).publishAfter(-1, root, shot));
        publish(shot);

        assertThat(damages).containsExactly(5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void aRefusedRepostDoesNotKeepItFromThePool() {
        start(builder().inboxCapacity(1));
        events.post(root, new Ping());
        events.subscribe(Shot.class, shot -> log.add("accepted " + events.tryPost(root, shot)));
        Shot shot = shot(5);

        assertThat(heard(shot)).containsExactly("accepted false");
        assertThat(shot(0)).isSameAs(shot);
    }

    @Test
    void oneThatIsNeverDeliveredIsRecycledToo() {
        TimerComponent timers = TimerComponent.of(world);
        events.subscribe(Shot.class, this::note);
        Scene map = root.addChild(MapScene.class);
        List<Shot> shots = List.of(shot(1), shot(2), shot(3));
        events.post(map, shots.get(0));
        timers.publishAfter(10, map, shots.get(1));

        timers.remove(timers.publishAfter(10, root, shots.get(2)));
        map.dispose();
        advance(10);

        assertThat(damages).isEmpty();
        assertThat(shots).allMatch(shot -> shot.clears == 1);
    }

    @Test
    void itWaitsForAsyncHandlersAndExecutors() {
        start(Save.class);
        events.on(Shot.class).executor(tasks::add).subscribe(this::note);
        Shot shot = shot(5);
        CompletableFuture<Void> done = events.publishAsync(root, shot);

        stages.get(0).complete(null);
        thrownElsewhere(this::runTasks);
        assertThat(shot.clears).isZero();
        world.tick();

        assertThat(damages).containsExactly(5);
        assertThat(shot.clears).isOne();
        assertThat(done).isCompleted();
    }

    @Test
    void aCancelledStageLetsItGo() {
        start(Save.class);
        Shot shot = shot(5);
        publish(shot);
        assertThat(shot.clears).isZero();

        stages.get(0).cancel(false);

        assertThat(shot.clears).isOne();
        assertThatIllegalStateException().isThrownBy(() -> events.post(root, shot));
    }

    @Test
    void aListenerOnAnotherThreadMayPostItAgain() {
        events.on(Shot.class).once().executor(tasks::add).subscribe(shot -> events.post(root, shot));
        events.subscribe(Shot.class, this::note);
        Shot shot = shot(5);

        publish(shot);
        thrownElsewhere(this::runTasks);
        world.tick();

        assertThat(damages).containsExactly(5, 5);
        assertThat(shot.clears).isOne();
    }

    @Test
    void thePoolKeeps1024IdleEventsOfAClass() {
        List<Shot> first = Stream.generate(() -> shot(1)).limit(1030).toList();
        first.forEach(this::publish);

        assertThat(first).allMatch(shot -> shot.clears == 1);
        assertThat(Stream.generate(() -> shot(1))
                        .limit(1030)
                        .filter(shot -> shot.clears > 0)
                        .count())
                .isEqualTo(1024);
    }

    @Test
    void aClassThatCannotBeMadeIsRefused() {
        record Sized(int size) implements Poolable {
            @Override
            public void clear() {}
        }

        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.acquire(Sized.class))
                .withMessageContainingAll("Sized", "constructor");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.acquire(Poolable.class))
                .withMessageContaining("abstract");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.acquire(null))
                .withMessageContaining("type is null");
    }

    private Shot shot(int damage) {
        Shot shot = events.acquire(Shot.class);
        shot.damage = damage;
        return shot;
    }

    private void note(Shot shot) {
        damages.add(shot.damage);
    }
}
