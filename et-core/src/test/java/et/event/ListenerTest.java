package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.system.BeforeDestroySystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class ListenerTest extends EventFixture {
    @ObjectSystem
    static class LastWords implements BeforeDestroySystem<Unit>, DestroySystem<Unit> {
        @Override
        public void beforeDestroy(Unit self) {
            self.publish("before");
        }

        @Override
        public void destroy(Unit self) {
            self.publish("destroy");
        }
    }

    @BeforeEach
    void startWorld() {
        start();
    }

    @Test
    void aListenerHearsEverySceneUntilItIsClosed() {
        Subscription subscription = events.subscribe(String.class, log::add);
        publish("root");
        events.publish(root.addChild(MapScene.class), "map");
        publish(new Ping());
        assertThat(subscription.isActive()).isTrue();

        subscription.close();
        publish("late");

        assertThat(log).containsExactly("root", "map");
        assertThat(subscription.isActive()).isFalse();
    }

    @Test
    void oneObjectSubscribedTwiceRunsTwiceAndClosingAgainTakesNothingMore() {
        Consumer<Object> listener = logs("listener");
        Subscription first = events.subscribe(Ping.class, listener);
        events.subscribe(Ping.class, listener);
        assertThat(heard(new Ping())).hasSize(2);

        first.close();
        first.close();

        assertThat(heard(new Ping())).hasSize(1);
    }

    @Test
    void whatAListenerThrowsIsAFailureAndItStaysSubscribed() {
        Subscription failing = events.subscribe(Ping.class, fails());
        events.subscribe(Ping.class, logs("next"));

        assertThat(heard(new Ping())).containsExactly("next");
        assertThat(takeFailure()).isEqualTo(new Failure(EventFixture.class.getName() + "::lambda", new Ping(), boom));
        assertThat(failing.isActive()).isTrue();
    }

    @Test
    void inMatchesThatOneSceneAndEndsWithIt() {
        Scene map = root.addChild(MapScene.class);
        Subscription subscription = events.on(Ping.class).in(map).subscribe(logs("listener"));

        assertThat(heard(map, new Ping())).containsExactly("listener");
        assertThat(heard(root, new Ping())).isEmpty();
        assertThat(heard(root.addChild(MapScene.class), new Ping())).isEmpty();
        assertThat(heard(map.addChild(MapScene.class), new Ping())).isEmpty();

        map.dispose();
        assertThat(subscription.isActive()).isFalse();
        assertThat(heard(map, new Ping())).isEmpty();
    }

    @Test
    void anOwnerDoesNotNarrowTheScenesAndItsListenerHearsBeforeDestroyButNotDestroy() {
        start(LastWords.class);
        Unit unit = root.addChild(MapScene.class).addChild(Unit.class);
        Subscription subscription = events.on(String.class).owner(unit).subscribe(log::add);
        publish("elsewhere");

        unit.parent().dispose();

        assertThat(log).containsExactly("elsewhere", "before");
        assertThat(subscription.isActive()).isFalse();
    }

    @Test
    void aListenerOutlastsAMoveOrDisablingOfItsOwnerButNotADetach() {
        Unit unit = root.addChild(Unit.class);
        events.on(Ping.class).owner(unit).subscribe(logs("listener"));

        root.addChild(MapScene.class).addChild(unit);
        unit.setEnabled(false);
        assertThat(heard(new Ping())).containsExactly("listener");

        unit.detach();
        root.addChild(unit);
        assertThat(heard(new Ping())).isEmpty();
    }

    @Test
    void whicheverOfSceneAndOwnerGoesFirstEndsTheListener() {
        Scene map = root.addChild(MapScene.class);
        Unit unit = root.addChild(Unit.class);
        Subscription byOwner = events.on(Ping.class).in(root).owner(unit).subscribe(logs("owner"));
        Subscription byScene = events.on(Ping.class).in(map).owner(root).subscribe(logs("scene"));

        unit.dispose();
        assertThat(byOwner.isActive()).isFalse();
        assertThat(byScene.isActive()).isTrue();

        map.dispose();
        assertThat(byScene.isActive()).isFalse();
    }

    @Test
    void aNullOwnerIsNone() {
        Unit unit = root.addChild(Unit.class);
        events.on(Ping.class).owner(unit).owner(null).subscribe(logs("listener"));

        unit.dispose();

        assertThat(heard(new Ping())).containsExactly("listener");
    }

    @Test
    void everyFilterMustPassAndALaterOneIsAskedOnlyThen() {
        events.on(String.class)
                .filter(text -> text.length() > 1)
                .filter(text -> text.charAt(1) == 'x')
                .subscribe(log::add);

        Stream.of("", "ab", "ax").forEach(this::publish);

        assertThat(log).containsExactly("ax");
    }

    @Test
    void aFilterIsNotAskedAboutOtherScenes() {
        events.on(String.class)
                .in(root.addChild(MapScene.class))
                .filter(log::add)
                .subscribe(logs("listener"));

        assertThat(heard("text")).isEmpty();
    }

    @Test
    void aFilterThatThrowsIsAFailureAndDoesNotUseUpTheListener() {
        events.on(String.class).filter(text -> text.charAt(0) == 'a').once().subscribe(log::add);
        events.subscribe(String.class, logs("next"));

        assertThat(heard("")).containsExactly("next");
        assertThat(takeFailure().cause()).isInstanceOf(StringIndexOutOfBoundsException.class);
        assertThat(heard("a")).containsExactly("a", "next");
    }

    @Test
    void onceIsUsedUpByTheFirstEventThatPassesTheFilter() {
        Subscription subscription = events.on(String.class)
                .filter(text -> text.startsWith("a"))
                .once()
                .subscribe(log::add);

        Stream.of("b", "a1", "a2").forEach(this::publish);

        assertThat(log).containsExactly("a1");
        assertThat(subscription.isActive()).isFalse();
    }

    @Test
    void onceIsUsedUpBeforeTheCallbackEvenIfThatRepublishesOrThrows() {
        events.on(Ping.class)
                .once()
                .subscribe(logs("once").andThen(this::publish).andThen(fails()));

        assertThat(heard(new Ping())).containsExactly("once");
        assertThat(takeFailure().cause()).isSameAs(boom);
        assertThat(heard(new Ping())).isEmpty();
    }

    @Test
    void aBuilderListensOnlyWhenToldAndLaterChangesLeaveEarlierListenersAlone() {
        var builder = events.on(String.class);
        assertThat(heard("early")).isEmpty();

        builder.subscribe(logs("all"));
        builder.filter("x"::equals).order(-1).once().subscribe(logs("x"));

        assertThat(heard("y")).containsExactly("all");
        assertThat(heard("x")).containsExactly("x", "all");
    }

    @Test
    void closingTheWorldEndsEveryKindOfSubscription() {
        List<Subscription> subscriptions = List.of(
                events.subscribe(Ping.class, logs("plain")),
                events.on(Cast.class).subject(7).subscribe(logs("keyed")),
                events.onUnhandled(logs("unhandled")));

        world.close();

        assertThat(subscriptions).noneMatch(Subscription::isActive);
        assertThat(thrownElsewhere(() -> subscriptions.forEach(Subscription::close)))
                .isNull();
    }

    @Test
    void anotherThreadCannotCloseALiveSubscription() {
        Subscription subscription = events.subscribe(Ping.class, logs("listener"));

        assertThat(thrownElsewhere(subscription::close))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("Subscription.close", "\"stranger\"", "execute");
        assertThat(heard(new Ping())).containsExactly("listener");
    }

    @Test
    void anOwnerOrSceneThatIsDisposedDetachedOrForeignIsRefused() {
        Scene gone = root.addChild(MapScene.class);
        var namedWhileAlive = events.on(Ping.class).owner(gone);
        gone.dispose();

        assertThatIllegalStateException()
                .isThrownBy(() -> namedWhileAlive.subscribe(logs("listener")))
                .withMessageContainingAll("owner", "MapScene", "disposed");
        assertThatIllegalStateException().isThrownBy(namedWhileAlive::next).withMessageContaining("disposed");
        assertThatIllegalStateException()
                .isThrownBy(() -> events.on(Ping.class).in(gone).subscribe(logs("listener")))
                .withMessageContainingAll("scene", "disposed");
        assertThatIllegalStateException()
                .isThrownBy(() -> events.on(Ping.class).owner(new Unit()).subscribe(logs("listener")))
                .withMessageContaining("detached");
        try (World other = Et.builder().start()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> events.on(Ping.class).in(other.root()).subscribe(logs("listener")))
                    .withMessageContaining("another world");
        }
        assertThat(heard(new Ping())).isEmpty();
    }

    @Test
    void nullsAndPrimitiveClassesAreRefused() {
        List<Runnable> calls = List.of(
                () -> events.on(null),
                () -> events.subscribe(Ping.class, null),
                () -> events.onUnhandled(null),
                () -> events.on(Ping.class).in(null),
                () -> events.on(Ping.class).filter(null),
                () -> events.on(Ping.class).executor(null));

        calls.forEach(call ->
                assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining("is null"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> events.on(int.class))
                .withMessageContainingAll("primitive int", "wrapper");
    }
}
