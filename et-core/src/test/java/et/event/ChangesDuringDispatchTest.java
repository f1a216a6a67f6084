package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Scene;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class ChangesDuringDispatchTest extends EventFixture {
    @Event
    static class Annotated extends Scripted<Ping> {}

    private final List<Subscription> subscriptions = new ArrayList<>();

    @BeforeEach
    void startWorld() {
        start();
    }

    @Test
    void aClosedListenerIsSkippedAtOnceAndANewOneMissesThatEvent() {
        events.subscribe(Ping.class, logs("A").andThen(ping -> {
            subscriptions.get(0).close();
            events.subscribe(Ping.class, logs("D"));
        }));
        subscriptions.add(events.subscribe(Ping.class, logs("B")));
        events.subscribe(Ping.class, logs("C"));

        assertThat(heard(new Ping())).containsExactly("A", "C");
        assertThat(heard(new Ping())).containsExactly("A", "C", "D");
    }

    @Test
    void theFirstListenerThatAnAnnotatedHandlerAddsMissesThatEvent() {
        start(Annotated.class);
        when(Annotated.class, ping -> events.subscribe(Ping.class, logs("new")));

        assertThat(heard(new Ping())).containsExactly("Annotated");
        assertThat(heard(new Ping())).containsExactly("Annotated", "new");
    }

    @Test
    void aNewListenerMissesTheEventWhateverItsClassKeysOrOrder() {
        events.on(Cast.class).once().subscribe(cast -> {
            events.on(Object.class).order(1).subscribe(logs("supertype"));
            events.on(Cast.class).subject(7).order(2).subscribe(logs("keyed"));
        });
        events.on(Cast.class).subject(7).subscribe(logs("old"));

        assertThat(heard(new Cast(0, 0, 7))).containsExactly("old");
        assertThat(heard(new Cast(0, 0, 7))).containsExactly("old", "supertype", "keyed");
    }

    @Test
    void aNewListenerDoesNotInheritTheTurnOfTheLastOne() {
        events.on(Ping.class).once().subscribe(ping -> {
            subscriptions.get(0).close();
            events.subscribe(Ping.class, logs("new"));
        });
        subscriptions.add(events.subscribe(Ping.class, logs("last")));

        assertThat(heard(new Ping())).isEmpty();
    }

    @Test
    void aNestedPublishSeesTheNewOrderAndTheOuterOneKeepsItsOwn() {
        events.on(String.class).once().subscribe(outer -> {
            events.on(String.class).order(-1).subscribe(text -> log.add("new " + text));
            publish("inner");
        });
        events.subscribe(String.class, text -> log.add("B " + text));
        events.subscribe(String.class, text -> log.add("C " + text));

        assertThat(heard("outer")).containsExactly("new inner", "B inner", "C inner", "B outer", "C outer");
    }

    @Test
    void aOnceListenerThatANestedPublishUsesUpIsSkippedByTheOuterOne() {
        events.on(String.class).once().subscribe(outer -> publish("inner"));
        events.on(String.class).once().subscribe(log::add);

        assertThat(heard("outer")).containsExactly("inner");
    }

    @Test
    void aListenerThatItsOwnFilterClosesDoesNotRun() {
        subscriptions.add(events.on(Ping.class)
                .filter(ping -> {
                    subscriptions.get(0).close();
                    return true;
                })
                .subscribe(logs("listener")));

        assertThat(heard(new Ping())).isEmpty();
    }

    @Test
    void disposingALaterListenersOwnerOrSceneSkipsIt() {
        Scene map = root.addChild(MapScene.class);
        events.subscribe(Ping.class, ping -> map.dispose());
        events.on(Ping.class).owner(map.addChild(Unit.class)).subscribe(logs("owned"));
        events.on(Ping.class).in(map).subscribe(logs("in map"));
        events.subscribe(Ping.class, logs("free"));

        assertThat(heard(map, new Ping())).containsExactly("free");
    }

    @Test
    void closingMostOfManyListenersAndAddingManyLeavesTheSurvivorsTheirTurns() {
        events.on(Ping.class).once().subscribe(ping -> {
            IntStream.range(0, 200)
                    .filter(i -> i % 50 != 0)
                    .forEach(i -> subscriptions.get(i).close());
            IntStream.range(0, 300).forEach(i -> events.subscribe(Ping.class, logs("new")));
            subscriptions.get(100).close();
        });
        for (int i = 0; i < 200; i++) {
            subscriptions.add(events.subscribe(Ping.class, logs("old " + i)));
        }

        assertThat(heard(new Ping())).containsExactly("old 0", "old 50", "old 150");
        assertThat(heard(new Ping())).hasSize(303).startsWith("old 0", "old 50", "old 150", "new");
    }

    @Test
    void aSubjectsOnlyListenerCanReplaceItself() {
        listenOnceMore();

        assertThat(heard(new Cast(0, 0, 7))).hasSize(1);
        assertThat(heard(new Cast(0, 0, 7))).hasSize(1);
    }

    private void listenOnceMore() {
        events.on(Cast.class).subject(7).once().subscribe(logs("listener").andThen(cast -> listenOnceMore()));
    }
}
