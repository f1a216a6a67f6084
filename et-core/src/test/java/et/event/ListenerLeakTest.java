package et.event;

import static et.support.Heap.assertCollected;
import static org.assertj.core.api.Assertions.assertThat;

import et.core.Entity;
import et.support.Heap;
import et.support.Threads;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What has ended is let go of while the world stays open. */
class ListenerLeakTest extends EventFixture {
    private static final int MILLION = 1_000_000;
    private static final long NOISE_BYTES = 2 << 20;

    @Event
    static class OnPing extends Scripted<Ping> {}

    private final List<WeakReference<Object>> tracked = new ArrayList<>();

    @BeforeEach
    void startWorld() {
        start(OnPing.class);
    }

    @Test
    void aClosedSubscriptionThatIsStillHeldLetsGoOfItsListenerFilterSceneAndOwner() {
        Subscription subscription = events.on(Ping.class)
                .filter(capturing()::add)
                .in(track(root.addChild(MapScene.class)))
                .owner(track(root.addChild(Unit.class)))
                .subscribe(capturing()::add);
        root.children().forEach(child -> child.publish(new Ping()));

        subscription.close();
        root.children().forEach(Entity::dispose);

        assertCollected(tracked);
        assertThat(subscription.isActive()).isFalse();
    }

    @Test
    void aLivingOwnerOrSceneDoesNotHoldASubscriptionThatHasEnded() {
        track(events.on(Ping.class).in(root).owner(root).once().subscribe(capturing()::add));
        track(events.on(Ping.class).in(root).owner(root).next());
        track(events.on(Pong.class).owner(root).next()).cancel(false);
        track(events.on(Cast.class).subject(7).owner(root).subscribe(capturing()::add))
                .close();
        track(events.on(Ping.class).owner(root).once().executor(tasks::add).subscribe(capturing()::add));
        publish(track(new Ping()));
        runTasks();

        assertCollected(tracked);
    }

    @Test
    void aListenerThatEndsInADispatchWhichSortsItsNeighboursIsLetGoOf() {
        events.on(Ping.class).once().subscribe(ping -> {
            events.on(Ping.class).order(-1).subscribe(logs("new"));
            publish(ping);
        });
        track(events.on(Ping.class).once().subscribe(capturing()::add));
        publish(new Ping());

        assertCollected(tracked);
    }

    @Test
    void aDeliveredEventAndItsSceneAreNotHeld() {
        events.subscribe(String.class, logs("listener"));
        events.onUnhandled(logs("unhandled"));
        events.post(root, track(new Ping()));
        world.tick();
        publish(track(new Pong()));
        track(events.publishAsync(track(root.addChild(MapScene.class)), track(new StringBuilder("text").toString())));
        root.children().forEach(Entity::dispose);

        assertCollected(tracked);
    }

    @Test
    void anEventThatTheDepthLimitDroppedIsNotHeld() {
        start(builder(OnPing.class).maxPublishDepth(1));
        when(OnPing.class, ping -> publish(track(new Pong())));
        publish(new Ping());
        takeFailure();

        assertCollected(tracked);
    }

    @Test
    void thePoolHoldsNoEventThatWasNeverSentOrThatWentToNext() {
        publish(events.acquire(Shot.class));
        track(events.acquire(Shot.class));
        track(events.acquire(Shot.class));
        events.on(Shot.class).next();
        publish(track(events.acquire(Shot.class)));

        assertCollected(tracked);
    }

    @Test
    @Tag("slow")
    void aMillionSubscriptionsAtOnceGiveTheirMemoryBack() {
        events.subscribe(Ping.class, logs("stays"));

        assertGivesMemoryBack(() -> {
            Unit owner = root.addChild(Unit.class);
            for (int i = 0; i < MILLION; i++) {
                events.on(Ping.class).owner(owner).subscribe(ping -> {});
            }
            publish(new Ping());
            owner.dispose();
        });
        assertThat(heard(new Ping())).containsExactly("OnPing", "stays");
    }

    @Test
    @Tag("slow")
    void aMillionSubjectsThatCameAndWentLeaveNothingBehind() {
        int wave = MILLION / 4;
        int[] heard = {0};
        Consumer<Cast> count = cast -> heard[0]++;
        events.on(Cast.class).subject(-1).subscribe(logs("stays"));

        assertGivesMemoryBack(() -> {
            for (int first = 1; first <= MILLION; first += wave) {
                IntStream.range(first, first + wave)
                        .forEach(id -> events.on(Cast.class).subject(id).once().subscribe(count));
                IntStream.range(first, first + wave).forEach(id -> publish(new Cast(0, 0, id)));
            }
        });
        assertThat(heard[0]).isEqualTo(MILLION);
        assertThat(heard(new Cast(0, 0, -1))).containsExactly("stays");
    }

    @Test
    @Tag("slow")
    void aBurstOfPooledEventsGivesItsMemoryBackThoughNoOtherIsAcquired() {
        long before = Heap.liveBytes();
        Stream.generate(() -> events.acquire(Shot.class))
                .limit(MILLION / 4)
                .toList()
                .forEach(this::publish);

        // The JVM reports collected events from a thread of its own, some time after the collection.
        Threads.waitUntil(() -> {
            IntStream.range(0, 100).forEach(frame -> world.tick());
            return Heap.liveBytes() - before < NOISE_BYTES;
        });
    }

    private List<Object> capturing() {
        return track(new ArrayList<>());
    }

    private <T> T track(T object) {
        tracked.add(new WeakReference<>(object));
        return object;
    }

    private static void assertGivesMemoryBack(Runnable work) {
        long before = Heap.liveBytes();
        work.run();
        assertThat(Heap.liveBytes() - before).as("bytes left behind").isLessThan(NOISE_BYTES);
    }
}
