package et.reload;

import static et.reload.Versions.NEW;
import static et.reload.Versions.OLD;
import static et.reload.Versions.TIMER;
import static et.reload.Versions.note;
import static et.reload.Versions.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.core.WorldSingleton;
import et.event.AEvent;
import et.event.Event;
import et.event.EventPolicy;
import et.event.EventSystem;
import et.event.Subscription;
import et.reactive.EntityCollector;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.scan.Catalog;
import et.scan.ConfigurationException;
import et.system.AwakeSystem;
import et.system.ExecuteSystem;
import et.system.InitializeSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.TearDownSystem;
import et.system.WorldSystem;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What ends with the code that made it, and what outlasts it. */
class GenerationsTest extends WithWorld {
    private static final EntityMatcher BUFFED = EntityMatcher.allOf(Buff.class);

    abstract static class Staged implements InitializeSystem, ExecuteSystem, TearDownSystem, AutoCloseable {
        private final Journal journal;

        Staged(Journal journal) {
            this.journal = journal;
            log("new");
        }

        @Override
        public void initialize(World world) {
            log("initialize");
        }

        @Override
        public void execute(World world) {
            log("execute");
        }

        @Override
        public void tearDown(World world) {
            log("tear down");
        }

        @Override
        public void close() {
            log("close");
        }

        private void log(String what) {
            journal.add(what + " " + getClass().getSimpleName());
        }
    }

    @WorldSystem(order = 1)
    static class Rain extends Staged {
        Rain(Journal journal) {
            super(journal);
        }
    }

    @WorldSystem(order = 2)
    static class Wind extends Staged {
        Wind(Journal journal) {
            super(journal);
        }
    }

    @WorldSingleton
    static class Calendar extends Staged {
        Calendar(Journal journal) {
            super(journal);
        }
    }

    @WorldSystem
    record Fragile() implements InitializeSystem, TearDownSystem {
        @Override
        public void initialize(World world) {
            throw new ArithmeticException("initialize");
        }

        @Override
        public void tearDown(World world) {
            throw new ArithmeticException("tear down");
        }
    }

    @ObjectSystem
    record Forecast(Rain rain, Calendar calendar) implements LoadSystem<Unit> {
        @Override
        public void load(Unit self) {
            boolean current = rain == self.world().singleton(Rain.class)
                    && calendar == self.world().singleton(Calendar.class);
            note(self, current ? "load" : "load with stale singletons");
        }
    }

    @WorldSingleton
    record Almanac(Rain rain) {}

    /** Makes one of everything that ends with its code. */
    static final class Hooks {
        final Subscription subscription;
        final EntityCollector collector;
        final CompletableFuture<Void> waiting;
        final CompletableFuture<String> next;

        Hooks(World world) {
            Journal journal = world.singleton(Journal.class);
            subscription = EventSystem.of(world).subscribe(Hit.class, hit -> journal.add("listener"));
            next = EventSystem.of(world).on(String.class).next();
            collector = EntityCollector.of(world, BUFFED.added());
            Group.of(world, BUFFED).onAdded((entity, component) -> journal.add("group listener"));
            TimerComponent timers = TimerComponent.of(world);
            timers.every(10, null, () -> journal.add("lambda timer"));
            timers.newRepeatedTimer(1000, TIMER, null);
            waiting = timers.waitAsync(1000, null);
        }
    }

    @WorldSystem
    static class Busy implements InitializeSystem {
        final List<Hooks> hooks = new ArrayList<>();

        Busy(World world) {
            hooks.add(new Hooks(world));
        }

        @Override
        public void initialize(World world) {
            hooks.add(new Hooks(world));
        }
    }

    @WorldSingleton
    static class Lasting {
        Lasting(EventSystem events, TimerComponent timers, Journal journal) {
            events.subscribe(Hit.class, hit -> journal.add("lasting listener"));
            timers.every(10, null, () -> journal.add("lasting timer"));
        }
    }

    @WorldSystem
    record Founder(Lasting lasting) implements InitializeSystem {
        @Override
        public void initialize(World world) {
            world.root().addChild(Unit.class);
        }
    }

    @ObjectSystem
    static class Arming implements AwakeSystem<Unit> {
        @Override
        public void awake(Unit self) {
            TimerComponent.of(self).newDelayTimer(10, TIMER, self);
        }
    }

    @WorldSystem
    static class Reacting extends ReactiveSystem {
        @Override
        protected List<Trigger> triggers() {
            return List.of(BUFFED.added());
        }

        @Override
        protected void execute(List<Entity> entities) {
            entities.forEach(entity -> note(entity, "reacts to " + ((Unit) entity).name));
        }
    }

    @EventPolicy(allowMultiHandler = false)
    record Order() {}

    @WorldSystem
    record Clerk(EventSystem events, Journal journal) implements InitializeSystem {
        Clerk {
            events.subscribe(Order.class, order -> journal.add("clerk"));
        }

        @Override
        public void initialize(World world) {}
    }

    @Event
    static class TakeOrder extends AEvent<Order> {
        @Override
        protected void run(Scene scene, Order order) {
            note(scene, "handler");
        }
    }

    @Test
    void constructorsRunThenTearDownLastFirstThenInitializeThenLoad() {
        start(Rain.class, Wind.class);
        world.singleton(Calendar.class);
        unit("a");
        journal.take();

        reload(Rain.class, Wind.class, Forecast.class);

        assertThat(journal.take())
                .containsExactly(
                        "new Rain",
                        "new Wind",
                        "tear down Wind",
                        "tear down Rain",
                        "close Wind",
                        "close Rain",
                        "initialize Rain",
                        "initialize Wind",
                        "load");
    }

    @Test
    void worldSystemsAreReplacedAndOtherSingletonsStayAndAreStillDriven() {
        start(Rain.class, Wind.class);
        Rain oldRain = world.singleton(Rain.class);
        Calendar calendar = world.singleton(Calendar.class);

        reload(Rain.class);

        assertThat(world.singleton(Rain.class)).isNotSameAs(oldRain);
        assertThat(world.hasSingleton(Wind.class)).isFalse();
        assertThat(world.singleton(Calendar.class)).isSameAs(calendar);
        assertThat(world.singleton(Journal.class)).isSameAs(journal);
        journal.take();
        test.step();
        assertThat(journal.take()).containsExactly("execute Calendar", "execute Rain");
        world.close();
        assertThat(journal.take())
                .containsExactly("tear down Rain", "tear down Calendar", "close Rain", "close Calendar");
    }

    @Test
    void aSingletonThatOnlyTheOldCodeInjectedCanBeRemoved() {
        start(Rain.class, Forecast.class);
        assertThatIllegalStateException().isThrownBy(() -> world.removeSingleton(Calendar.class));

        reload(Rain.class);

        assertThat(world.removeSingleton(Calendar.class)).isTrue();
    }

    @Test
    void aLastingSingletonMayNotInjectAWorldSystem() {
        start(Rain.class);

        assertThat(refusalOf(Catalog.of(Rain.class, Almanac.class)))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("Almanac", "outlasts reloads", "Rain");
    }

    @Test
    void whatInitializeOrTearDownThrowsIsAFailureAndTheReloadStands() {
        start(OLD);

        Failure first = test.expectFailure(ArithmeticException.class, () -> reload(Fragile.class, Rain.class));
        assertThat(first.cause()).hasMessage("initialize");
        assertThat(journal.take()).contains("initialize Rain");

        Failure second = test.expectFailure(ArithmeticException.class, () -> reload(NEW));
        assertThat(second.cause()).hasMessage("tear down");
        assertThat(answersToAHit()).containsExactly("new hit");
    }

    @Test
    void whatOldConstructorsAndInitializeMadeEndsAndNeedsNoNewHandler() {
        start(with(OLD, Busy.class));
        List<Hooks> old = world.singleton(Busy.class).hooks;

        reload();

        unit("a").addComponent(Buff.class);
        world.root().publish(new Hit());
        test.step();
        assertThat(journal.take()).isEmpty();
        assertThat(timers.pending()).isZero();
        assertThat(old).hasSize(2).allSatisfy(hooks -> {
            assertThat(hooks.subscription.isActive()).isFalse();
            assertThat(hooks.collector.drain()).isEmpty();
            assertThat(hooks.waiting).isCancelled();
            assertThat(hooks.next).isCancelled();
        });
    }

    @Test
    void repeatedReloadsPileUpNoListenersOrTimers() {
        start();
        for (int i = 0; i < 3; i++) {
            reload(with(NEW, Busy.class));
        }

        assertThat(answersToAHit()).containsExactly("new hit", "listener", "listener");
        assertThat(timers.pending()).isEqualTo(6);
        unit("a").addComponent(Buff.class);
        assertThat(journal.take()).containsExactly("group listener", "group listener");
    }

    @Test
    void whatAnAwakeOrALastingSingletonMadeForOldCodeStays() {
        start(with(OLD, Founder.class, Arming.class));

        reload(NEW);

        assertThat(answersToAHit()).containsExactly("new hit", "lasting listener");
        test.step();
        assertThat(journal.take()).containsExactly("lasting timer", "new tick at 10");
    }

    @Test
    void aReloadedReactiveSystemHearsEachChangeOnceEvenOneFromBeforeTheSwap() {
        start(Reacting.class);
        unit("earlier").addComponent(Buff.class);

        reload(Reacting.class);

        unit("a").addComponent(Buff.class);
        test.step(2);
        assertThat(journal.take()).containsExactly("reacts to earlier", "reacts to a");
    }

    @Test
    void theOnlyHandlerOfAnEventMayBeAListenerThatANewConstructorSubscribes() {
        start(TakeOrder.class);
        for (Class<?> next : List.of(Clerk.class, Clerk.class, TakeOrder.class)) {
            reload(next);
            world.root().publish(new Order());
        }

        assertThat(journal.take()).containsExactly("clerk", "clerk", "handler");
    }

    @Test
    void newCodeMayNotBringASecondHandlerWhereOneIsAllowed() {
        start();
        assertThat(refusalOf(Catalog.of(Clerk.class, TakeOrder.class))).hasMessageContaining("Order");

        events.subscribe(Order.class, order -> {});
        assertThat(refusalOf(Catalog.of(TakeOrder.class))).hasMessageContaining("@EventPolicy");
        assertThat(refusalOf(Catalog.of(Clerk.class))).hasMessageContaining("Order");
    }
}
