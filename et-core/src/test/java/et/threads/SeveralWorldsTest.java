package et.threads;

import static et.reactive.EntityMatcher.allOf;
import static et.support.Threads.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import et.event.Subscription;
import et.reactive.EntityCollector;
import et.reactive.Group;
import et.scan.Catalog;
import et.support.Threads;
import et.system.AwakeSystem1;
import et.system.DeserializeSystem;
import et.system.ObjectSystem;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("both-paths")
class SeveralWorldsTest extends WithWorlds {
    static final class Score {
        int points;
    }

    record Count(List<Integer> into) {}

    @Event
    static final class Counter extends AEvent<Count> {
        private int seen;

        @Override
        protected void run(Scene scene, Count event) {
            event.into().add(++seen);
        }
    }

    static final class Traveller extends Entity {
        final List<String> diary = new ArrayList<>();
    }

    @ObjectSystem
    static final class Arrive implements DeserializeSystem<Traveller>, AwakeSystem1<Traveller, Consumer<Entity>> {
        @Override
        public void deserialize(Traveller self) {
            self.diary.add(Threads.name());
        }

        @Override
        public void awake(Traveller self, Consumer<Entity> action) {
            action.accept(self);
        }
    }

    @ObjectSystem(order = 1)
    static final class Settle implements AwakeSystem1<Traveller, Consumer<Entity>> {
        @Override
        public void awake(Traveller self, Consumer<Entity> action) {
            self.diary.add("settled");
        }
    }

    private final Catalog catalog = Catalog.of(Counter.class, UnitSystem.class, Arrive.class);

    @Test
    void aSecondWorldFromOneCatalogInheritsNothingFromTheFirst() {
        var counts = new ArrayList<Integer>();
        try (World first = Et.builder().catalog(catalog).clock(clock).start()) {
            first.singleton(Score.class).points = 5;
            EventSystem.of(first).subscribe(Count.class, count -> log.add("old listener"));
            TimerComponent.of(first).every(1, null, note("old timer"));
            first.root().publish(new Count(counts));
        }
        log.clear();

        try (World second = Et.builder().catalog(catalog).clock(clock).start()) {
            second.root().publish(new Count(counts));
            clock.advance(10);
            second.tick();

            assertThat(second.catalog()).isSameAs(catalog);
            assertThat(second.singleton(Score.class).points).isZero();
            assertThat(TimerComponent.of(second).pending()).isZero();
        }
        assertThat(counts).containsExactly(1, 1);
        assertThat(log).isEmpty();
    }

    @Test
    void worldsStartedAtOnceFromOneCatalogHaveTheirOwnHandlersAndShareNoId() {
        var ids = new ArrayList<CompletableFuture<long[]>>();
        for (int i = 0; i < 4; i++) {
            ids.add(CompletableFuture.supplyAsync(
                    () -> {
                        try (World world = Et.builder().catalog(catalog).start()) {
                            var counts = new ArrayList<Integer>();
                            IntStream.range(0, 100).forEach(n -> world.root().publish(new Count(counts)));
                            assertThat(counts).endsWith(100);
                            return LongStream.generate(world::newId).limit(3000).toArray();
                        }
                    },
                    Threads::start));
        }

        assertThat(ids.stream()
                        .map(Threads::resultOf)
                        .flatMapToLong(LongStream::of)
                        .distinct()
                        .count())
                .isEqualTo(12_000);
    }

    @Test
    void anEntityTravelsBetweenTwoThreadsWithItsIdAndComponents() {
        World east = closeLater(Et.builder().catalog(catalog).spawn("east", 1000));
        World west = closeLater(Et.builder().catalog(catalog).spawn("west", 1000));
        var traveller = new Traveller();
        Bag bag = traveller.addComponent(new Bag());
        long id = traveller.id();
        var home = new CompletableFuture<Entity>();

        travel(traveller, List.of(east, west, east, west), home);

        assertThat(resultOf(home).id()).isEqualTo(id);
        assertThat(traveller.diary).containsExactly("east", "west", "east", "west");
        assertThat(traveller.components()).containsExactly(bag);
    }

    @Test
    void whatTheOldWorldHeldForAnEntityEndsAndTheNewWorldDrivesIt() {
        World from = start();
        World to = start();
        Unit unit = from.root().addChild(Unit.class);
        unit.onUpdate = note("update");
        unit.onDestroy = note("destroy");
        TimerComponent.of(from).every(1, unit, note("timer"));
        Subscription listening =
                EventSystem.of(from).on(String.class).owner(unit).subscribe(log::add);
        CompletableFuture<Object> awaited = unit.await(new CompletableFuture<>());

        unit.detach();
        to.root().addChild(unit);
        clock.advance(10);
        from.tick();
        from.close();

        assertThat(log).isEmpty();
        assertThat(listening.isActive()).isFalse();
        assertThat(awaited).isCancelled();
        to.tick();
        to.close();
        assertThat(log).containsExactly("update", "destroy");
    }

    @Test
    void aLiveEntityOfAnotherWorldIsRefused() {
        World from = start();
        World to = start();
        Unit unit = from.root().addChild(Unit.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> to.root().addChild(unit))
                .withMessageContaining("detach()");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimerComponent.of(to).after(1, unit, note("timer")))
                .withMessageContaining("another world");
        assertThat(unit.world()).isSameAs(from);
    }

    /* In the next tests both worlds are new, so each gives its first entity the same instance id if it counts alone. */

    @Test
    void theOldWorldsLookupsDoNotFindAnEntityThatHasMovedOn() {
        World from = start();
        World to = start();
        Group group = Group.of(from, allOf(Bag.class));
        EntityCollector added = EntityCollector.of(from, allOf(Bag.class).added());
        Unit unit = from.root().addChild(Unit.class);
        unit.addComponent(Bag.class);
        long stay = unit.instanceId();

        handOver(unit, to);

        assertThat(from.find(stay)).isNull();
        assertThat(group.contains(unit)).isFalse();
        assertThat(added.drain()).isEmpty();
    }

    @Test
    void theOldWorldRunsNoFurtherSystemOnAnEntityThatOneHasHandedOver() {
        World from = start(Arrive.class, Settle.class);
        World to = start();
        Consumer<Entity> leave = self -> handOver(self, to);

        Traveller traveller = from.root().addChild(Traveller.class, leave);

        assertThat(traveller.world()).isSameAs(to);
        assertThat(traveller.diary).isEmpty();
    }

    @Test
    void anAwakeThatThrowsDoesNotDisposeAnEntityThatItHasHandedOver() {
        World from = start(Arrive.class);
        World to = start();
        Consumer<Entity> leaveAndFail = self -> {
            handOver(self, to);
            throw boom;
        };

        assertThatThrownBy(() -> from.root().addChild(Traveller.class, leaveAndFail))
                .isSameAs(boom);

        assertThat(to.root().children()).hasSize(1);
    }

    private static void handOver(Entity entity, World to) {
        entity.detach();
        to.root().addChild(entity);
    }

    private static void travel(Entity entity, List<World> route, CompletableFuture<Entity> home) {
        if (route.isEmpty()) {
            home.complete(entity);
            return;
        }
        World world = route.get(0);
        world.execute(() -> {
            world.root().addChild(entity).detach();
            travel(entity, route.subList(1, route.size()), home);
        });
    }
}
