package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Failure;
import et.core.Scene;
import et.timer.TimerComponent;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class SelfExecutingTest extends EventFixture {
    @EventPolicy(allowNoHandler = false)
    record Command(Consumer<? super Scene> body) implements SelfExecuting {
        @Override
        public void execute(Scene scene) {
            body.accept(scene);
        }
    }

    @Event(order = Integer.MIN_VALUE)
    static class Audit extends Scripted<Command> {}

    @Test
    void itRunsInItsSceneBeforeEveryHandler() {
        start(Audit.class);
        Scene map = root.addChild(MapScene.class);

        assertThat(heard(map, new Command(scene -> log.add("in map " + (scene == map)))))
                .containsExactly("in map true", "Audit");
    }

    @Test
    void itCountsAsItsOwnHandler() {
        start();
        events.onUnhandled(logs("unhandled"));

        assertThat(heard(new Command(logs("itself")))).containsExactly("itself");
    }

    @Test
    void whatItThrowsIsAFailureAndTheHandlersStillRun() {
        start(Audit.class);
        Command command = new Command(fails());

        assertThat(heard(command)).containsExactly("Audit");
        assertThat(takeFailure()).isEqualTo(new Failure(Command.class.getName(), command, boom));
    }

    @Test
    void aListenerThatItAddsMissesItAndOneThatItClosesIsSkipped() {
        start();
        Subscription old = events.subscribe(Command.class, logs("old"));

        assertThat(heard(new Command(scene -> {
                    old.close();
                    events.subscribe(Command.class, logs("new"));
                })))
                .isEmpty();
    }

    @Test
    void itRunsHoweverItIsSent() {
        start();
        events.post(root, new Command(logs("posted")));
        TimerComponent.of(world).publishAfter(5, root, new Command(logs("scheduled")));
        events.publishAsync(root, new Command(logs("async")));

        advance(5);

        assertThat(log).containsExactly("async", "posted", "scheduled");
    }
}
