package et.event;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class PublishTest extends EventFixture {
    static class Dungeon extends MapScene {}

    static class Lobby extends Scene {}

    sealed interface Combat permits Blow, Miss {}

    interface Loud {}

    interface Painful extends Loud {}

    record Miss() implements Combat {}

    static non-sealed class Blow implements Combat, Loud {}

    static class CriticalBlow extends Blow implements Painful {}

    enum Weather {
        RAIN {}
    }

    @Event
    static class Anywhere extends Scripted<Ping> {}

    @Event(MapScene.class)
    static class InMaps extends Scripted<Ping> {}

    @Event({MapScene.class, ClientScene.class, Dungeon.class})
    static class InSeveral extends Scripted<Ping> {}

    @Event
    static class OnBlow extends Scripted<Blow> {}

    @Event
    static class OnCombat extends Scripted<Combat> {}

    @Event
    static class OnCritical extends Scripted<CriticalBlow> {}

    @Event
    static class OnLoud extends Scripted<Loud> {}

    @Event
    static class OnObject extends Scripted<Object> {}

    @Event
    static class OnWeather extends Scripted<Weather> {}

    @Event
    static class Echo extends AEvent<Ping> {
        @Override
        protected void run(Scene scene, Ping ping) {
            scene.world().singleton(EventFixture.class).log.add(scene.id() + " " + System.identityHashCode(ping));
        }
    }

    abstract static class Base extends AEvent<Blow> {
        @Override
        protected void run(Scene scene, Blow blow) {
            scene.world().singleton(EventFixture.class).log.add("base");
        }
    }

    @Event
    static class Overriding extends Base {
        @Override
        public void run(Scene scene, Blow blow) {
            scene.world().singleton(EventFixture.class).log.add("override");
        }

        void run(Scene scene, CriticalBlow blow) {
            scene.world().singleton(EventFixture.class).log.add("overload");
        }
    }

    @Event
    static class Inheriting extends Base {}

    @ObjectSystem
    static class Farewell implements DestroySystem<Unit> {
        @Override
        public void destroy(Unit self) {
            self.publish(new Ping());
        }
    }

    @Test
    void aHandlerIsGivenTheSceneAndTheVeryEvent() {
        start(Echo.class);
        Scene map = root.addChild(MapScene.class);
        Ping ping = new Ping();

        assertThat(heard(map, ping)).containsExactly(map.id() + " " + System.identityHashCode(ping));
    }

    @Test
    void anEventThatNobodyHandlesIsHarmless() {
        start(Anywhere.class);

        assertThat(heard(new Pong())).isEmpty();
    }

    @Test
    void aHandlerRunsOnceInEachOfItsSceneClassesAndTheirSubclasses() {
        start(Anywhere.class, InMaps.class, InSeveral.class);

        assertThat(heard(root, new Ping())).containsExactly("Anywhere");
        assertThat(heard(root.addChild(Lobby.class), new Ping())).containsExactly("Anywhere");
        assertThat(heard(root.addChild(ClientScene.class), new Ping())).containsExactly("Anywhere", "InSeveral");
        assertThat(heard(root.addChild(MapScene.class), new Ping())).containsExactly("Anywhere", "InMaps", "InSeveral");
        assertThat(heard(root.addChild(Dungeon.class), new Ping())).containsExactly("Anywhere", "InMaps", "InSeveral");
    }

    @Test
    void anEntityPublishesInItsNearestSceneAndNothingBubblesUp() {
        start(InMaps.class);
        Scene map = root.addChild(MapScene.class);

        map.addChild(Lobby.class).addChild(Unit.class).publish(new Ping());
        assertThat(log).isEmpty();

        map.addChild(Unit.class).addChild(Unit.class).publish(new Ping());
        map.publish(new Ping());
        assertThat(log).containsExactly("InMaps", "InMaps");
    }

    @Test
    void handlersOfEverySupertypeHearAnEventOnceEach() {
        start(OnBlow.class, OnCombat.class, OnCritical.class, OnLoud.class, OnObject.class);

        assertThat(heard(new CriticalBlow())).containsExactly("OnBlow", "OnCombat", "OnCritical", "OnLoud", "OnObject");
        assertThat(heard(new Blow())).containsExactly("OnBlow", "OnCombat", "OnLoud", "OnObject");
        assertThat(heard(new Miss())).containsExactly("OnCombat", "OnObject");
        assertThat(heard("text")).containsExactly("OnObject");
    }

    @Test
    void anEnumConstantWithABodyReachesTheHandlerOfItsEnum() {
        start(OnWeather.class);

        assertThat(heard(Weather.RAIN)).containsExactly("OnWeather");
    }

    @Test
    void aListenerOfASupertypeJoinsAndLeavesEventsThatHaveBeenPublishedBefore() {
        start(OnBlow.class);
        publish(new CriticalBlow());
        publish(new Miss());

        Subscription subscription = events.subscribe(Combat.class, logs("listener"));
        assertThat(heard(new CriticalBlow())).containsExactly("OnBlow", "listener");
        assertThat(heard(new Miss())).containsExactly("listener");

        subscription.close();
        assertThat(heard(new CriticalBlow())).containsExactly("OnBlow");
        assertThat(heard(new Miss())).isEmpty();
    }

    @Test
    void anOverrideRunsOnceAndNeitherItsBaseNorAnOverloadDoes() {
        start(Overriding.class);

        assertThat(heard(new CriticalBlow())).containsExactly("override");
    }

    @Test
    void aHandlerMayInheritItsRunMethod() {
        start(Inheriting.class);

        assertThat(heard(new CriticalBlow())).containsExactly("base");
    }

    @Test
    void handlersStillRunInASceneThatIsBeingDisposedOrHasBeen() {
        start(InMaps.class, Farewell.class);
        Scene map = root.addChild(MapScene.class);
        map.addChild(Unit.class);

        map.dispose();

        assertThat(log).containsExactly("InMaps");
        assertThat(heard(map, new Ping())).containsExactly("InMaps");
    }

    @Test
    void aHandlerThatDisposesTheSceneDoesNotStopTheOthers() {
        start(Anywhere.class, InMaps.class);
        Scene map = root.addChild(MapScene.class);
        when(Anywhere.class, ping -> map.dispose());

        assertThat(heard(map, new Ping())).containsExactly("Anywhere", "InMaps");
    }

    @Test
    void aCloseInsideAHandlerWaitsForTheOutermostPublish() {
        start(Anywhere.class, OnObject.class);
        Unit unit = root.addChild(Unit.class);
        when(Anywhere.class, ping -> world.close());
        when(OnObject.class, ping -> log.add("disposed " + unit.isDisposed()));

        assertThat(heard(new Ping())).containsExactly("Anywhere", "OnObject", "disposed false");
        assertThat(unit.isDisposed()).isTrue();
    }

    @Test
    void whatAHandlerThrowsIsAFailureAndTheOthersStillRun() {
        start(OnBlow.class, OnCombat.class, OnLoud.class);
        Error error = new StackOverflowError();
        when(OnBlow.class, fails());
        when(OnCombat.class, blow -> {
            throw error;
        });
        Blow blow = new Blow();

        assertThat(heard(blow)).containsExactly("OnBlow", "OnCombat", "OnLoud");
        assertThat(takeFailures())
                .containsExactly(
                        new Failure(OnBlow.class.getName(), blow, boom),
                        new Failure(OnCombat.class.getName(), blow, error));
    }

    @Test
    void runningOutOfMemoryPassesThroughAndLeavesTheWorldUsable() {
        start(builder(Anywhere.class, OnObject.class).maxPublishDepth(1));
        Error fatal = new OutOfMemoryError("pretended");
        when(Anywhere.class, ping -> {
            throw fatal;
        });

        assertThatThrownBy(() -> publish(new Ping())).isSameAs(fatal);

        assertThat(log).containsExactly("Anywhere");
        assertThat(heard(new Pong())).containsExactly("OnObject");
    }

    @Test
    void aWorldAndItsEntitiesShareOneEventSystemAndNoOtherWorldHearsIt() {
        start();
        try (World other = Et.builder().start()) {
            EventSystem.of(other).subscribe(Ping.class, logs("other"));

            assertThat(EventSystem.of(root.addChild(Unit.class))).isSameAs(events);
            assertThat(heard(new Ping())).isEmpty();
        }
    }

    @Test
    void aMissingOrForeignSceneAndAMissingEventAreRefused() {
        start(OnObject.class);
        List<BiConsumer<Scene, Object>> ways =
                List.of(events::publish, events::publishAsync, events::post, events::tryPost);
        try (World other = Et.builder().start()) {
            for (BiConsumer<Scene, Object> send : ways) {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> send.accept(root, null))
                        .withMessageContaining("event is null");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> send.accept(null, new Ping()))
                        .withMessageContaining("scene is null");
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> send.accept(other.root(), new Ping()))
                        .withMessageContaining("another world");
                assertThatIllegalStateException()
                        .isThrownBy(() -> send.accept(new MapScene(), new Ping()))
                        .withMessageContaining("detached");
            }
        }
        world.tick();

        assertThat(log).isEmpty();
    }

    @Test
    void anotherThreadAndAClosedWorldAreRefusedByTheNameOfTheCall() {
        start(OnObject.class);
        Map<String, Runnable> calls = Map.of(
                "EventSystem.publish ", () -> publish(new Ping()),
                "Entity.publish", () -> root.publish(new Ping()),
                "publishAsync", () -> events.publishAsync(root, new Ping()),
                "subscribe", () -> events.subscribe(Ping.class, logs("listener")),
                "next", () -> events.on(Ping.class).next(),
                "acquire", () -> events.acquire(Shot.class),
                "invoke", () -> events.invoke(0, new Ping()),
                "EventSystem.invoke", () -> events.invoke(0, new Ping(), String.class),
                "EventSystem.", () -> events.onUnhandled(logs("unhandled")));

        calls.forEach((name, call) -> assertThat(thrownElsewhere(call))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll(
                        name, "\"stranger\"", Thread.currentThread().getName(), "post"));
        world.close();
        calls.forEach((name, call) ->
                assertThatIllegalStateException().isThrownBy(call::run).withMessageContainingAll(name, "closed"));

        assertThat(log).isEmpty();
    }
}
