package et.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import et.event.Routed;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class EventFlowTest {
    record Hit() {}

    record Died() {}

    @Event(order = 1)
    static class ApplyHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            scene.publish(new Died());
        }
    }

    @Event
    static class Shield extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {}
    }

    record Ping(int left) {}

    record Pong(int left) {}

    @Event
    static class Serve extends AEvent<Ping> {
        @Override
        protected void run(Scene scene, Ping ping) {
            scene.publish(ping.left() > 0 ? new Pong(ping.left()) : new Died());
        }
    }

    @Event
    static class Return extends AEvent<Pong> {
        @Override
        protected void run(Scene scene, Pong pong) {
            scene.publish(new Ping(pong.left() - 1));
        }
    }

    sealed interface Door {
        record Opened() implements Door {}

        record Closed() implements Door {}
    }

    @Event
    static class Spring extends AEvent<Door> {
        @Override
        protected void run(Scene scene, Door door) {
            if (door instanceof Door.Opened) {
                scene.publish(new Door.Closed());
            }
        }
    }

    record Cast(int eventType) implements Routed {}

    @Event(eventType = 7)
    static class OnFireball extends AEvent<Cast> {
        @Override
        protected void run(Scene scene, Cast cast) {}
    }

    static class Other {
        record Hit() {}
    }

    private static EventFlow flowOf(List<?> events, Class<?>... handlers) {
        try (World world = Et.builder().register(handlers).start();
                FlowRecorder recorder = FlowRecorder.start(world)) {
            events.forEach(world.root()::publish);
            return recorder.snapshot();
        }
    }

    @Test
    void theTextListsPublishersAndHandlersInOrderAndMarksWhatNobodyHeard() {
        EventFlow flow = flowOf(List.of(new Hit(), new Hit()), ApplyHit.class, Shield.class);

        assertThat(flow.toText()).isEqualTo("""
                Died: published 2 times, unheard 2 times
                  from ApplyHit during Hit, 2 times
                  no handler

                Hit: published 2 times
                  from (outside), 2 times
                  1. Shield
                  2. ApplyHit
                """);
    }

    @Test
    void theMermaidDrawsTheSameMap() {
        EventFlow flow = flowOf(List.of(new Hit()), ApplyHit.class, Shield.class);

        assertThat(flow.toMermaid()).isEqualTo("""
                flowchart LR
                    e0(["Died (unheard)"]):::unheard
                    e1(["Hit"])
                    h0["ApplyHit"]
                    h1["Shield"]
                    h2["(outside)"]
                    h0 -.-> e0
                    e1 -->|1| h1
                    e1 -->|2| h0
                    h2 -.-> e1
                    classDef loop stroke:#d33,stroke-width:2px
                    classDef unheard stroke:#c80,stroke-dasharray:4 3
                """);
    }

    @Test
    void anEventIsListedBeforeItIsFirstPublished() {
        assertThat(flowOf(List.of(), Shield.class).toText()).isEqualTo("Hit: published 0 times\n  1. Shield\n");
        assertThat(flowOf(List.of()).toText()).isEqualTo("No events.\n");
    }

    @Test
    void aLoopIsMarkedButNotWhatLeadsIntoOrOutOfIt() {
        EventFlow flow = flowOf(List.of(new Ping(1)), Serve.class, Return.class);

        assertThat(flow.toText().lines().filter(line -> line.contains("loop")))
                .containsExactly(
                        "Ping: published 2 times, in a loop",
                        "  from Return during Pong, once (loop)",
                        "Pong: published once, in a loop",
                        "  from Serve during Ping, once (loop)");
        assertThat(flow.toMermaid()).contains("[\"Ping (loop)\"]", "==>|loop|");
    }

    @Test
    void aHandlerThatHearsWhatItPublishesIsNoLoopUnlessThatRepeats() {
        assertThat(flowOf(List.of(new Door.Opened()), Spring.class).toText())
                .contains("Closed: published once\n  from Spring during Opened, once\n  1. Spring")
                .doesNotContain("loop");
    }

    @Test
    void namesThatWouldClashKeepTheirPackagesAndStayTextInMermaid() {
        EventFlow flow = flowOf(List.of(new Hit(), new Other.Hit(), new int[0]));

        assertThat(flow.toText()).contains(Hit.class.getName(), Other.Hit.class.getName());
        assertThat(flow.toMermaid())
                .contains("EventFlowTest#36;Other#36;Hit", "#91;")
                .doesNotContain("$");
    }

    @Test
    void runtimeListenersTakeTheirPlaceInTheOrderUntilTheyClose() {
        try (World world = Et.builder().register(Shield.class).start();
                FlowRecorder recorder = FlowRecorder.start(world)) {
            var subscription = EventSystem.of(world).on(Hit.class).order(-1).subscribe(hit -> {});
            assertThat(recorder.snapshot().toText()).contains("2. Shield");

            subscription.close();

            assertThat(recorder.snapshot().toText()).contains("1. Shield").doesNotContain("2.");
        }
    }

    @Test
    void routingKeysFollowTheHandlerInTextAndGoOnTheArrowInMermaid() {
        EventFlow flow = flowOf(List.of(), OnFireball.class);

        assertThat(flow.toText()).contains("1. OnFireball eventType=7");
        assertThat(flow.toMermaid()).contains("h0[\"OnFireball\"]", "e0 -->|\"1 eventType#61;7\"| h0");
    }

    @Test
    void aPostedEventComesFromTheInbox() {
        try (World world = Et.builder().register(Shield.class).start();
                FlowRecorder recorder = FlowRecorder.start(world)) {
            EventSystem.of(world).post(world.root(), new Hit());
            world.tick();

            assertThat(recorder.snapshot().toText()).contains("from (inbox), once");
        }
    }

    @Test
    void aRecorderStartedInsideAHandlerRecordsFromThere() {
        try (World world = Et.builder().register(ApplyHit.class).start()) {
            var recorder = new FlowRecorder[1];
            EventSystem.of(world).on(Ping.class).subscribe(ping -> recorder[0] = FlowRecorder.start(world));
            world.root().publish(new Ping(0));
            world.root().publish(new Hit());

            assertThat(recorder[0].snapshot().toText())
                    .contains("from ApplyHit during Hit, once", "from (outside), once");
        }
    }

    @Test
    void aClosedRecorderRefusesASnapshot() {
        try (World world = Et.builder().start()) {
            FlowRecorder recorder = FlowRecorder.start(world);
            recorder.close();

            assertThatIllegalStateException().isThrownBy(recorder::snapshot).withMessageContaining("closed");
        }
    }
}
