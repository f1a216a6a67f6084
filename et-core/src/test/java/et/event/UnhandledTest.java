package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Scene;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class UnhandledTest extends EventFixture {
    @Event(MapScene.class)
    static class InMaps extends Scripted<Ping> {}

    private final List<Object> unhandled = new ArrayList<>();
    private Subscription subscription;

    @BeforeEach
    void startWorld() {
        start(InMaps.class);
        subscription = events.onUnhandled(unhandled::add);
    }

    @Test
    void itHearsWhatReachedNobodyHoweverThatWasSent() {
        publish("published");
        events.publishAsync(root, "async");
        events.post(root, "posted");
        TimerComponent.of(world).publishAfter(1, root, "scheduled");
        advance(1);

        assertThat(unhandled).containsExactly("published", "async", "posted", "scheduled");
    }

    @Test
    void aHandlerOfAnotherSceneOrKeyOrWhoseFilterRefusesIsNobody() {
        events.on(Cast.class).subject(1).subscribe(logs("keyed"));
        events.on(Pong.class).in(root.addChild(MapScene.class)).subscribe(logs("in map"));
        events.on(String.class).filter(String::isEmpty).subscribe(logs("filtered"));
        List<Object> sent = List.of(new Ping(), new Cast(0, 0, 2), new Pong(), "text");

        sent.forEach(this::publish);

        assertThat(unhandled).isEqualTo(sent);
    }

    @Test
    void oneThatRanIsSomebodyEvenIfItFailed() {
        when(InMaps.class, fails());
        events.subscribe(Pong.class, fails());
        events.on(Pong.class).filter(pong -> false).subscribe(logs("filtered"));

        events.publish(root.addChild(MapScene.class), new Ping());
        publish(new Pong());

        assertThat(takeFailures()).hasSize(2);
        assertThat(unhandled).isEmpty();
    }

    @Test
    void aFilterThatFailedIsNobody() {
        events.on(String.class).filter(text -> text.charAt(0) == 'a').subscribe(logs("filtered"));

        publish("");

        assertThat(takeFailures()).hasSize(1);
        assertThat(unhandled).containsExactly("");
    }

    @Test
    void anEventDroppedWithItsSceneIsCountedInstead() {
        Scene map = root.addChild(MapScene.class);
        events.post(map, new Pong());
        map.dispose();

        world.tick();

        assertThat(unhandled).isEmpty();
        assertThat(events.droppedCount()).isOne();
    }

    @Test
    void severalRunAsSubscribedAndFailAndCloseByThemselves() {
        events.onUnhandled(logs("second").andThen(fails()));
        events.onUnhandled(logs("third"));
        subscription.close();

        assertThat(heard(new Pong())).containsExactly("second", "third");
        assertThat(takeFailure().subject()).isEqualTo(new Pong());
        assertThat(unhandled).isEmpty();
        assertThat(heard(root.addChild(MapScene.class), new Ping())).containsExactly("InMaps");
    }
}
