package et.threads;

import static et.reactive.EntityMatcher.allOf;
import static et.support.Threads.askElsewhere;
import static et.support.Threads.elsewhere;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import et.core.Entity;
import et.core.World;
import et.event.EventSystem;
import et.event.Invoke;
import et.event.Subscription;
import et.reactive.EntityCollector;
import et.reactive.Group;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.rule.GameEvent;
import et.support.Threads;
import et.system.WorldSystem;
import et.timer.ATimer;
import et.timer.CoroutineLock;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class OwnerThreadTest extends WithWorlds {
    static final class Score {
        int points;
    }

    static final class Cloak extends Entity {}

    @Invoke(1)
    static final class Beat extends ATimer<Unit> {
        @Override
        protected void run(Unit self) {}
    }

    @WorldSystem
    static final class BagWatch extends ReactiveSystem {
        @Override
        protected List<Trigger> triggers() {
            return List.of(allOf(Bag.class).added());
        }

        @Override
        protected void execute(List<Entity> entities) {}
    }

    private final World world = start(Beat.class, BagWatch.class);
    private final EventSystem events = EventSystem.of(world);
    private final TimerComponent timers = TimerComponent.of(world);
    private final Unit unit = world.root().addChild(Unit.class);
    private final Bag bag = unit.addComponent(Bag.class);
    private final Score score = world.singleton(Score.class);
    private final long timer = timers.after(100, unit, note("timer"));
    private final Subscription subscription = events.subscribe(String.class, log::add);

    @TestFactory
    Stream<DynamicTest> theWorldRefusesAnotherThread() {
        var other = new Score();
        other.points = 7;
        return Stream.of(
                refused("World.tick", world::tick),
                refused("World.run", () -> world.run(30)),
                refused("World.close", world::close),
                refused("World.close", () -> world.close(Duration.ofSeconds(1))),
                refused("World.load", world::load),
                refused("World.newId", world::newId),
                refused("World.find", () -> world.find(unit.instanceId())),
                refused("World.instances", () -> world.instances(Unit.class)),
                refused("World.observe", () -> world.observe(CompletableFuture.failedFuture(boom))),
                refused("World.singleton", () -> world.singleton(Score.class)),
                refused("World.hasSingleton", () -> world.hasSingleton(Score.class)),
                refused("World.assignSingleton", () -> world.assignSingleton(other)),
                refused("World.removeSingleton", () -> world.removeSingleton(Score.class)));
    }

    @TestFactory
    Stream<DynamicTest> anEntityRefusesAnotherThread() {
        return Stream.of(
                refused("Entity.addChild", () -> unit.addChild(Cloak.class)),
                refused("Entity.addChild", () -> unit.addChild(Cloak.class, 1, 2, 3, 4)),
                refused("Entity.addChild", () -> unit.addChild(new Cloak())),
                refused("Entity.addChild", () -> unit.addChildWithId(5, Cloak.class)),
                refused("Entity.addChild", () -> unit.addChildWithId(5, new Cloak())),
                refused("Entity.addComponent", () -> unit.addComponent(Cloak.class)),
                refused("Entity.addComponent", () -> unit.addComponent(new Cloak())),
                refused("Entity.addComponent", () -> world.root().addComponent(bag)),
                refused("Entity.removeComponent", () -> unit.removeComponent(Bag.class)),
                refused("Entity.removeComponent", () -> unit.removeComponent(Cloak.class)),
                refused("Entity.getChild", () -> world.root().getChild(unit.id())),
                refused("Entity.setEnabled", () -> unit.setEnabled(false)),
                refused("Entity.markChanged", bag::markChanged),
                refused("Entity.publish", () -> unit.publish("heard")),
                refused("Entity.await", () -> unit.await(completedFuture(1))),
                refused("Entity.detach", unit::detach),
                refused("Entity.dispose", unit::dispose));
    }

    @TestFactory
    Stream<DynamicTest> theEventSystemRefusesAnotherThread() {
        return Stream.of(
                refused("EventSystem.publish", () -> events.publish(world.root(), "heard")),
                refused("EventSystem.publishAsync", () -> events.publishAsync(world.root(), "heard")),
                refused("EventSystem.invoke", () -> events.invoke(1, "args")),
                refused("EventSystem.invoke", () -> events.invoke(1, "args", String.class)),
                refused("EventSystem.acquire", () -> events.acquire(GameEvent.class)),
                refused("subscribe", () -> events.subscribe(Integer.class, number -> log.add("heard"))),
                refused("subscribe", () -> events.on(Integer.class).once().subscribe(number -> log.add("heard"))),
                refused("EventSystem", () -> events.onUnhandled(event -> log.add("heard"))),
                refused("next", () -> events.on(Integer.class).next()),
                refused("Subscription.close", subscription::close));
    }

    @TestFactory
    Stream<DynamicTest> theTimersRefuseAnotherThread() {
        return Stream.of(
                refusedToArm(() -> timers.newOnceTimer(5, 1, unit)),
                refusedToArm(() -> timers.newDelayTimer(5, 1, unit)),
                refusedToArm(() -> timers.newRepeatedTimer(5, 1, unit)),
                refusedToArm(() -> timers.newFixedRateTimer(5, 1, unit)),
                refusedToArm(() -> timers.newCountedTimer(5, 2, 1, unit)),
                refusedToArm(() -> timers.newFrameTimer(1, unit)),
                refusedToArm(() -> timers.after(5, null, note("fired"))),
                refusedToArm(() -> timers.every(5, null, note("fired"))),
                refusedToArm(() -> timers.publishAfter(5, world.root(), "heard")),
                refusedToArm(() -> timers.waitAsync(5, null)),
                refusedToArm(() -> timers.waitTillAsync(5, null)),
                refusedToArm(() -> timers.waitFrameAsync(null)),
                refused("TimerComponent.remove", () -> timers.remove(timer)),
                refused("TimerComponent.reschedule", () -> timers.reschedule(timer, 5)),
                refused("TimerComponent.remainingMillis", () -> timers.remainingMillis(timer)),
                refused(
                        "CoroutineLock.run",
                        () -> CoroutineLock.of(world).run("key", null, 5, () -> completedFuture(log.add("ran")))));
    }

    @TestFactory
    Stream<DynamicTest> reactionsRefuseAnotherThread() {
        Group group = Group.of(world, allOf(Bag.class));
        Subscription listening = group.onAdded((entity, component) -> {});
        EntityCollector collector = EntityCollector.of(world, allOf(Bag.class).added());
        BagWatch watch = world.singleton(BagWatch.class);
        return Stream.of(
                refused("Group.of", () -> Group.of(world, allOf(Cloak.class))),
                refused("Group", () -> group.onAdded((entity, component) -> {})),
                refused("Group", () -> group.onRemoved((entity, component) -> {})),
                refused("Subscription.close", listening::close),
                refused(
                        "EntityCollector.of",
                        () -> EntityCollector.of(world, allOf(Bag.class).added())),
                refused("EntityCollector.drain", collector::drain),
                refused("EntityCollector.close", collector::close),
                refused("ReactiveSystem.activate", watch::activate),
                refused("ReactiveSystem.deactivate", watch::deactivate),
                refused("ReactiveSystem.clear", watch::clear));
    }

    @Test
    void anotherThreadMayReadTheRootAndIdsAndFindTheEventSystem() {
        assertThat(askElsewhere(world::root)).isSameAs(world.root());
        assertThat(askElsewhere(unit::id)).isEqualTo(unit.id());
        assertThat(askElsewhere(unit::instanceId)).isEqualTo(unit.instanceId());
        assertThat(askElsewhere(() -> EventSystem.of(world))).isSameAs(events);
        assertThat(askElsewhere(() -> EventSystem.of(unit))).isSameAs(events);
    }

    @Test
    void aReloadAskedForByAnotherThreadWaitsForTheOwner() {
        CompletableFuture<Void> reloaded = askElsewhere(() -> world.reload(world.catalog()));
        CompletableFuture<String> where = reloaded.thenApply(nothing -> Threads.name());
        assertThat(reloaded).isNotDone();

        world.tick();

        assertThat(where).isCompletedWithValue(Threads.name());
    }

    @Test
    void aSpawnedWorldRefusesTheThreadThatSpawnedIt() {
        World map = spawn("map");

        assertThatIllegalStateException()
                .isThrownBy(() -> map.root().addChild(Unit.class))
                .withMessage("Entity.addChild was called on thread \"" + Threads.name() + "\", but the world belongs to"
                        + " thread \"map\". Hand the work over with world.execute, world.submit or EventSystem.post.");
    }

    @Test
    void aDetachedEntityCanBeFilledOnAnyThread() {
        unit.detach();

        elsewhere(() -> unit.addComponent(new Cloak()));

        assertThat(world.root().addChild(unit).hasComponent(Cloak.class)).isTrue();
    }

    private DynamicTest refusedToArm(Runnable call) {
        return refused("was called", call);
    }

    private DynamicTest refused(String name, Runnable call) {
        return dynamicTest(name, () -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> elsewhere(call))
                    .withMessageContainingAll(
                            name, '"' + Threads.STRANGER + '"', '"' + Threads.name() + '"', "world.execute");
            assertNothingHasChanged();
        });
    }

    private void assertNothingHasChanged() {
        assertThat(world.frame()).isZero();
        world.root().publish(1);
        assertThat(log).isEmpty();
        assertThat(world.root().children()).containsExactly(unit);
        assertThat(unit.children()).isEmpty();
        assertThat(unit.components()).containsExactly(bag);
        assertThat(unit.isEnabled()).isTrue();
        assertThat(world.singleton(Score.class)).isSameAs(score);
        assertThat(score.points).isZero();
        assertThat(timers.pending()).isOne();
        assertThat(timers.remainingMillis(timer)).isEqualTo(100);
        assertThat(subscription.isActive()).isTrue();
    }
}
