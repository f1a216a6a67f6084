package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Scene;
import et.support.Allocation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class PublishAllocationTest extends EventFixture {
    private static final int CALLS = 2_000;

    static class Tally {
        int count;
    }

    @Event
    static class Count extends AEvent<Tally> {
        @Override
        protected void run(Scene scene, Tally tally) {
            tally.count++;
        }
    }

    @Event({ClientScene.class, MapScene.class})
    static class CountInMaps extends Count {}

    @Invoke(1000)
    static class CountOnRequest extends AInvokeHandler<Tally> {
        @Override
        protected void handle(Tally tally) {
            tally.count++;
        }
    }

    private final Tally tally = new Tally();

    @BeforeEach
    void startWorld() {
        start(Count.class, CountInMaps.class, CountOnRequest.class);
    }

    @Test
    void publishingToAnnotatedHandlersAllocatesNothing() {
        Unit unit = root.addChild(MapScene.class).addChild(Unit.class);

        assertAllocatesNothing(() -> unit.publish(tally));
    }

    @Test
    void norDoesPublishingToListenersThatFilterAndPublish() {
        Cast cast = new Cast(1000, 2000, 3000);
        events.on(Cast.class).subject(3000).order(1).subscribe(event -> publish(tally));
        events.on(Cast.class).eventType(1000).childType(2000).in(root).subscribe(event -> tally.count++);
        events.on(Routed.class).filter(event -> event.subjectId() > 0).subscribe(event -> tally.count++);

        assertAllocatesNothing(() -> publish(cast));
    }

    @Test
    void norDoesAnUnhandledEvent() {
        Ping ping = new Ping();
        events.onUnhandled(event -> tally.count++);

        assertAllocatesNothing(() -> publish(ping));
    }

    @Test
    void norDoesAPooledEvent() {
        events.subscribe(Shot.class, shot -> tally.count++);

        assertAllocatesNothing(() -> publish(events.acquire(Shot.class)));
    }

    @Test
    void norDoesAPooledEventThatIsPosted() {
        events.subscribe(Shot.class, shot -> tally.count++);

        assertAllocatesNothing(() -> {
            events.post(root, events.acquire(Shot.class));
            world.tick();
        });
    }

    @Test
    void norDoesAnInvoke() {
        assertAllocatesNothing(() -> events.invoke(1000, tally));
    }

    private void assertAllocatesNothing(Runnable call) {
        long least = Allocation.ofSteadyCalls(CALLS, call);
        assertThat(tally.count).isGreaterThanOrEqualTo(Allocation.ROUNDS * CALLS);
        assertThat(least).as("bytes in %d calls", CALLS).isZero();
    }
}
