package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Failure;
import et.scan.Catalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("both-paths")
class HandlerOrderTest extends EventFixture {
    @Event(MapScene.class)
    static class H01 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H02 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H03 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H04 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H05 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H06 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H07 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H08 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H09 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H10 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H11 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H12 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H13 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H14 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H15 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H16 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H17 extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class H18 extends Scripted<Ping> {}

    @Event
    static class First extends Scripted<Ping> {}

    @Event
    static class Last extends Scripted<Ping> {}

    @Event(order = Integer.MAX_VALUE)
    static class AtTheEnd extends Scripted<Ping> {}

    @Event(order = 1)
    static class Later extends Scripted<Ping> {}

    @Event(order = -1)
    static class Sooner extends Scripted<Object> {}

    @Event(order = Integer.MIN_VALUE)
    static class Soonest extends Scripted<Ping> {}

    private static final List<Class<?>> IN_MAPS = List.of(
            H01.class, H02.class, H03.class, H04.class, H05.class, H06.class, H07.class, H08.class, H09.class,
            H10.class, H11.class, H12.class, H13.class, H14.class, H15.class, H16.class, H17.class, H18.class);

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 8, 9, 15, 16, 17, 18})
    void anyNumberOfHandlersRunOnceEachByName(int count) {
        List<Class<?>> handlers = IN_MAPS.subList(0, count);
        start(handlers.toArray(Class<?>[]::new));

        assertThat(heard(root.addChild(MapScene.class), new Ping())).isEqualTo(names(handlers));
    }

    @Test
    void theOrderOfRegistrationNeverShows() {
        List<Class<?>> ten = IN_MAPS.subList(0, 10);
        for (int seed = 0; seed < 20; seed++) {
            List<Class<?>> shuffled = new ArrayList<>(ten);
            Collections.shuffle(shuffled, new Random(seed));
            start(shuffled.toArray(Class<?>[]::new));

            assertThat(heard(root.addChild(MapScene.class), new Ping())).isEqualTo(names(ten));
        }
    }

    @Test
    void eachOfManyHandlersFailsByItself() {
        start(IN_MAPS.toArray(Class<?>[]::new));
        IN_MAPS.forEach(handler -> when(handler, fails()));

        assertThat(heard(root.addChild(MapScene.class), new Ping())).isEqualTo(names(IN_MAPS));
        assertThat(takeFailures())
                .extracting(Failure::handler)
                .isEqualTo(IN_MAPS.stream().map(Class::getName).toList());
    }

    @Test
    void oneHandlerInAnyPlaceAmongThoseOfOtherScenesMakesAnEventHandled() {
        for (int others = 0; others <= IN_MAPS.size(); others++) {
            for (Class<?> only : List.of(First.class, Last.class)) {
                start(builder(IN_MAPS.subList(0, others).toArray(Class<?>[]::new))
                        .register(only));
                events.onUnhandled(logs("unhandled"));

                assertThat(heard(new Ping())).containsExactly(only.getSimpleName());
            }
        }
    }

    @Test
    void manyHandlersOfOtherScenesLeaveAnEventUnhandled() {
        start(IN_MAPS.toArray(Class<?>[]::new));
        events.onUnhandled(logs("unhandled"));

        assertThat(heard(new Ping())).containsExactly("unhandled");
    }

    @Test
    void orderComesBeforeNameAndEventClass() {
        start(AtTheEnd.class, First.class, Later.class, Sooner.class, Soonest.class);

        assertThat(heard(new Ping())).containsExactly("Soonest", "Sooner", "First", "Later", "AtTheEnd");
    }

    @Test
    void amongEqualsAnnotatedHandlersComeFirstAndThenListenersAsSubscribed() {
        start(AtTheEnd.class, First.class, Last.class, Later.class, Sooner.class, Soonest.class);
        events.on(Ping.class).order(Integer.MAX_VALUE).subscribe(logs("max"));
        events.subscribe(Object.class, logs("0 a"));
        events.subscribe(Ping.class, logs("0 b"));
        events.subscribe(Record.class, logs("0 c"));
        events.on(Ping.class).order(-1).subscribe(logs("-1"));
        events.on(Object.class).order(Integer.MIN_VALUE).subscribe(logs("min"));

        assertThat(String.join(", ", heard(new Ping())))
                .isEqualTo("Soonest, min, Sooner, -1, First, Last, 0 a, 0 b, 0 c, Later, AtTheEnd, max");
    }

    @Test
    void aListenerThatComesAfterAPublishIsSortedIn() {
        start();
        events.on(Ping.class).order(5).subscribe(logs("5"));
        events.on(Ping.class).order(1).subscribe(logs("1"));
        assertThat(heard(new Ping())).containsExactly("1", "5");

        events.on(Ping.class).order(3).subscribe(logs("3"));
        assertThat(heard(new Ping())).containsExactly("1", "3", "5");

        events.on(Ping.class).order(5).subscribe(logs("5 again"));
        assertThat(heard(new Ping())).containsExactly("1", "3", "5", "5 again");
    }

    @Test
    void aHandlerThatAReloadBringsRunsBeforeOlderListenersOfItsOrder() {
        start();
        events.subscribe(Ping.class, logs("listener"));
        publish(new Ping());

        world.reload(Catalog.of(First.class)).join();

        assertThat(heard(new Ping())).containsExactly("First", "listener");
    }

    private static List<String> names(List<Class<?>> handlers) {
        return handlers.stream().map(Class::getSimpleName).toList();
    }
}
