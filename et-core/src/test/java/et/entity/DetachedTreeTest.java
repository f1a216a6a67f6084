package et.entity;

import static et.support.Threads.askElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.event.EventSystem;
import et.event.Subscription;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.timer.TimerComponent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class DetachedTreeTest extends RecordedWorld {
    private final Node unit = Node.named("unit");
    private final Bag bag = unit.addComponent(Node.named("bag", new Bag()));
    private final Node pet = unit.addChild(Node.named("pet"));

    private void attach() {
        root.addChild(unit);
        journal.take();
    }

    @Test
    void aTreeIsListedBeforeAndAfterItJoinsWithDeserializeInsteadOfAwake() {
        Runnable listed = () -> {
            assertThat(unit.children()).containsExactly(pet);
            assertThat(unit.components()).containsExactly(bag);
            assertThat(unit.getChild(pet.id())).isSameAs(pet);
            assertThat(unit.getComponent(Bag.class).id()).isEqualTo(unit.id());
        };
        listed.run();

        root.addChild(unit);

        listed.run();
        assertThat(journal.take()).containsExactly("deserialize pet", "deserialize bag", "deserialize unit");
    }

    @Test
    void whatNeedsAWorldThrowsAndSaysWhy() {
        Map<String, ThrowingCallable> calls = Map.of(
                "world", unit::world,
                "scene", pet::scene,
                "publish", () -> unit.publish("hello"),
                "await", () -> unit.await(new CompletableFuture<>()),
                "addChild", () -> unit.addChild(Entity.class),
                "addComponent", () -> unit.addComponent(Entity.class));

        calls.forEach((name, call) -> assertThatIllegalStateException()
                .isThrownBy(call)
                .withMessageContainingAll("Entity." + name + " needs a world", "et.entity.Node is detached", "Add it"));
        assertThat(unit.instanceId()).isZero();
        assertThat(unit.parent()).isNull();
        assertThat(unit.isDisposed()).isFalse();
    }

    @Test
    void aDetachedSceneIsTheSceneOfWhatItHolds() {
        Scene map = new Scene();
        map.addChild(unit);

        assertThat(bag.scene()).isSameAs(map);
    }

    @Test
    void anotherThreadMayBuildATreeWithItsSavedIds() {
        Node loaded = askElsewhere(() -> {
            unit.addChildWithId(8, Node.named("mount"));
            return unit;
        });

        assertThat(root.addChildWithId(7, loaded).getChild(8)).hasToString("mount");
        assertThat(bag.id()).isEqualTo(7);
    }

    @Test
    void theWholeTreeIsInTheWorldBeforeTheFirstDeserialize() {
        pet.addChild(Node.named("flea"));
        unit.addChild(Node.named("mount"));
        journal.on("deserialize flea", () -> {
            assertThat(world.find(unit.instanceId())).isSameAs(unit);
            assertThat(bag.scene()).isSameAs(root);
        });

        root.addChild(unit);

        assertThat(journal.take("deserialize")).containsExactly("flea", "pet", "mount", "bag", "unit");
    }

    @Test
    void oneDisposedBeforeItsTurnIsNotDeserialised() {
        journal.on("deserialize pet", bag::dispose);

        root.addChild(unit);

        assertThat(journal.take("deserialize")).containsExactly("pet", "unit");
    }

    @Test
    void deserializeMaySendTheTreeAwayAgain() {
        journal.on("deserialize pet", unit::detach);
        root.addChild(unit);
        assertThat(journal.take()).containsExactly("deserialize pet");

        root.addChild(unit);

        assertThat(journal.take("deserialize")).containsExactly("pet", "bag", "unit");
    }

    @Test
    void whatDeserializeThrowsIsReportedAndTheTreeStillJoins() {
        journal.on("deserialize pet", RecordedWorld::explode);

        root.addChild(unit);

        assertThat(journal.take("deserialize")).containsExactly("pet", "bag", "unit");
        assertThat(takeFailures()).extracting(Failure::subject).containsExactly(pet);
        assertThat(world.instances(Node.class)).hasSize(3);
    }

    @Test
    void detachingRunsNoSystemAndLeavesTheSubtreeWhole() {
        attach();
        long instanceId = pet.instanceId();

        unit.detach();
        world.tick();
        world.load();

        assertThat(journal.take()).isEmpty();
        assertThat(List.of(unit, bag, pet)).allMatch(entity -> entity.instanceId() == 0 && !entity.isDisposed());
        assertThat(unit.parent()).isNull();
        assertThat(pet.parent()).isSameAs(unit);
        assertThat(root.children()).isEmpty();
        assertThat(world.find(instanceId)).isNull();
        assertThatIllegalStateException().isThrownBy(pet::world);
        assertThatIllegalStateException().isThrownBy(pet::scene);
    }

    @Test
    void detachingEndsWhatDisposalWould() {
        attach();
        TimerComponent.of(world).every(10, bag, () -> {});
        Subscription hearing = EventSystem.of(world).on(String.class).owner(pet).subscribe(text -> {});
        CompletableFuture<Object> waiting = unit.await(new CompletableFuture<>());
        Group carriers = Group.of(world, EntityMatcher.allOf(Bag.class));
        carriers.onRemoved((entity, component) -> journal.note("lost " + entity));

        unit.detach();

        assertThat(TimerComponent.of(world).pending()).isZero();
        assertThat(hearing.isActive()).isFalse();
        assertThat(waiting).isCancelled();
        assertThat(journal.take()).containsExactly("lost unit");
    }

    @Test
    void groupsHearOfATreeThatJoinsAndOfAComponentThatIsDetached() {
        Group carriers = Group.of(world, EntityMatcher.allOf(Bag.class));
        carriers.onAdded((entity, component) -> journal.note("gained " + entity));

        root.addChild(unit);
        assertThat(journal.take()).endsWith("deserialize unit", "gained unit");

        bag.detach();
        assertThat(carriers).isEmpty();
        assertThat(unit.components()).isEmpty();
    }

    @Test
    void anotherWorldTakesADetachedTreeAndTheFirstNoLongerMatters() {
        attach();
        World other = start();

        unit.detach();
        other.root().addChild(unit);
        world.close();

        assertThat(journal.take()).containsExactly("deserialize pet", "deserialize bag", "deserialize unit");
        assertThat(bag.world()).isSameAs(other);
        other.tick();
        assertThat(journal.take("update")).containsExactlyInAnyOrder("unit", "pet", "bag");
    }

    @Test
    void comingBackIsANewStay() {
        attach();
        long first = unit.instanceId();

        unit.detach();
        root.addChild(unit);

        assertThat(unit.instanceId()).isNotIn(0L, first);
        assertThat(world.find(first)).isNull();
    }

    @Test
    void aDisabledEntityJoinsAndLeavesDisabled() {
        pet.setEnabled(false);
        root.addChild(unit).detach();
        root.addChild(unit);

        assertThat(journal.take()).allMatch(line -> line.startsWith("deserialize"));
        assertThat(pet.isEnabled()).isFalse();
        assertThat(world.instances(Node.class)).containsExactlyInAnyOrder(unit, bag);
    }

    @Test
    void aPartOfADetachedTreeCanBeTakenOutOrMovedIntoAWorld() {
        pet.detach();
        pet.detach();
        root.addComponent(bag);

        assertThat(pet.parent()).isNull();
        assertThat(unit.children()).isEmpty();
        assertThat(unit.components()).isEmpty();
        assertThat(bag.id()).isEqualTo(root.id());
        assertThat(unit.instanceId()).isZero();
    }

    @Test
    void disposingADetachedTreeRunsNoSystemButIsFinal() {
        Buff buff = pet.addComponent(new Buff());

        pet.dispose();
        unit.removeComponent(Bag.class);

        assertThat(journal.take()).isEmpty();
        assertThat(List.of(pet, buff, bag)).allMatch(Entity::isDisposed);
        assertThat(unit.children()).isEmpty();
        assertThat(unit.components()).isEmpty();
        assertThatIllegalStateException().isThrownBy(() -> root.addChild(pet)).withMessageContaining("is disposed");
    }
}
