package et.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.event.EventSystem;
import et.event.Subscription;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.timer.TimerComponent;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisposalTest extends RecordedWorld {
    private final Node unit = child(root, "unit");
    private final Bag bag = unit.addComponent(Bag.class, "bag");
    private final Node pet = child(unit, "pet");
    private final Buff buff = unit.addComponent(Buff.class, "buff");
    private final Node mount = child(unit, "mount");
    private final Node flea = child(pet, "flea");

    @BeforeEach
    void forgetTheBuilding() {
        journal.take();
    }

    @Test
    void beforeDestroyRunsTopDownAndThenDestroyForChildrenComponentsAndTheEntity() {
        unit.dispose();

        assertThat(journal.take())
                .containsExactly(
                        "beforeDestroy unit",
                        "beforeDestroy pet",
                        "beforeDestroy flea",
                        "beforeDestroy mount",
                        "beforeDestroy bag",
                        "beforeDestroy buff",
                        "destroy flea",
                        "destroy pet",
                        "destroy mount",
                        "destroy bag",
                        "destroy buff",
                        "destroy unit");
        assertThat(List.of(unit, bag, pet, buff, mount, flea)).allMatch(Entity::isDisposed);
        assertThat(world.instances(Entity.class)).containsExactly(root);
    }

    @Test
    void theWholeSubtreeIsIntactUntilTheLastBeforeDestroy() {
        journal.on("beforeDestroy buff", () -> {
            assertThat(root.children()).containsExactly(unit);
            assertThat(unit.children()).containsExactly(pet, mount);
            assertThat(world.instances(Node.class)).hasSize(6).noneMatch(Entity::isDisposed);
        });

        unit.dispose();
    }

    @Test
    void aDyingEntityIsInNoLookupButStillFindsThoseWhoseTurnHasNotCome() {
        journal.on("destroy pet", () -> {
            assertThat(unit.isDisposed()).isTrue();
            assertThat(world.find(unit.instanceId())).isNull();
            assertThat(root.getChild(unit.id())).isNull();
            assertThat(unit.children()).containsExactly(mount);
            assertThat(world.instances(Node.class)).containsExactlyInAnyOrder(mount, bag, buff);
        });
        journal.on("destroy bag", () -> {
            assertThat(unit.getComponent(Bag.class)).isNull();
            assertThat(unit.getComponent(Buff.class)).isSameAs(buff);
            assertThat(unit.components()).containsExactly(buff);
            assertThat(unit.components().size()).isOne();
        });
        journal.on("destroy unit", () -> assertThat(unit.components()).isEmpty());

        unit.dispose();
    }

    @Test
    void parentSceneWorldIdsAndPublishStillWorkInDestroyAndAfter() {
        Scene map = root.addChild(Scene.class);
        map.addChild(unit);
        long instanceId = bag.instanceId();
        EventSystem.of(world).subscribe(String.class, text -> journal.note("heard " + text));
        Runnable check = () -> {
            assertThat(bag.parent(Node.class)).isSameAs(unit);
            assertThat(bag.scene()).isSameAs(map);
            assertThat(bag.world()).isSameAs(world);
            assertThat(bag.id()).isEqualTo(unit.id());
            assertThat(bag.instanceId()).isEqualTo(instanceId);
            bag.publish("bye");
        };
        journal.on("destroy bag", check);

        map.dispose();
        check.run();

        assertThat(journal.take("heard")).containsExactly("bye", "bye");
    }

    @Test
    void timersSubscriptionsAndGroupsEndAfterBeforeDestroyAndBeforeTheChildrenGo() {
        TimerComponent timers = TimerComponent.of(world);
        timers.after(10, unit, () -> {});
        Subscription hearing =
                EventSystem.of(world).on(String.class).owner(unit).subscribe(text -> {});
        Group carriers = Group.of(world, EntityMatcher.allOf(Bag.class));
        Supplier<List<Boolean>> ties =
                () -> List.of(timers.pending() == 1, hearing.isActive(), carriers.contains(unit));
        journal.on("beforeDestroy buff", () -> assertThat(ties.get()).containsOnly(true));
        journal.on("destroy flea", () -> assertThat(ties.get()).containsOnly(false));

        unit.dispose();
    }

    @ParameterizedTest
    @ValueSource(strings = {"beforeDestroy unit", "beforeDestroy flea", "destroy flea", "destroy bag", "destroy unit"})
    void disposingAgainDoesNothing(String moment) {
        journal.on(moment, () -> {
            unit.dispose();
            journal.note("returned");
        });

        unit.dispose();
        unit.dispose();

        assertThat(journal.take()).hasSize(13).doesNotHaveDuplicates().containsSequence(moment, "returned");
    }

    @Test
    void aDescendantThatDisposesItselfInItsBeforeDestroyStillWaitsItsTurn() {
        journal.on("beforeDestroy mount", mount::dispose);

        unit.dispose();

        assertThat(journal.take("destroy")).containsExactly("flea", "pet", "mount", "bag", "buff", "unit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"beforeDestroy unit", "beforeDestroy bag", "destroy flea"})
    void aCallbackMayDisposeASiblingAheadOfItsTurn(String moment) {
        journal.on(moment, () -> {
            mount.dispose();
            assertThat(mount.isDisposed()).isTrue();
        });

        unit.dispose();

        assertThat(journal.take())
                .hasSize(12)
                .doesNotHaveDuplicates()
                .containsSubsequence("destroy mount", "destroy pet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"beforeDestroy pet", "beforeDestroy flea", "destroy flea", "destroy pet"})
    void aCallbackMayDisposeAnAncestorAndEachSystemStillRunsOnce(String moment) {
        journal.on(moment, unit::dispose);

        pet.dispose();

        assertThat(journal.take()).hasSize(12).doesNotHaveDuplicates();
        assertThat(world.instances(Node.class)).isEmpty();
    }

    @Test
    void whatBeforeDestroyAddsGoesTooWithBothItsSystems() {
        journal.on("beforeDestroy mount", () -> child(pet, "late"));

        unit.dispose();

        assertThat(journal.take())
                .containsSubsequence("awake late", "beforeDestroy late", "destroy late", "destroy pet")
                .doesNotHaveDuplicates();
    }

    @Test
    void whatDestroyAddsToASiblingThatStillLivesGoesWithIt() {
        journal.on("destroy pet", () -> mount.addComponent(Buff.class, "late"));

        unit.dispose();

        assertThat(journal.take()).containsSequence("beforeDestroy late", "destroy late", "destroy mount");
    }

    @Test
    void beforeDestroyCanSaveAChildByMovingOrDetachingIt() {
        journal.on("beforeDestroy unit", () -> root.addChild(pet));
        journal.on("beforeDestroy mount", buff::detach);

        unit.dispose();

        assertThat(journal.take())
                .containsExactly(
                        "beforeDestroy unit",
                        "beforeDestroy mount",
                        "beforeDestroy bag",
                        "destroy mount",
                        "destroy bag",
                        "destroy unit");
        assertThat(List.of(pet, flea, buff)).noneMatch(Entity::isDisposed);
    }

    @Test
    void aChildDetachedByBeforeDestroyHearsNothingOfTheDisposal() {
        journal.on("beforeDestroy unit", pet::detach);

        unit.dispose();

        assertThat(journal.take("beforeDestroy")).containsExactly("unit", "mount", "bag", "buff");
    }

    @Test
    void destroyCanSaveThoseWhoseTurnHasNotCome() {
        journal.on("destroy pet", () -> root.addChild(mount));
        journal.on("destroy bag", () -> root.addComponent(buff));

        unit.dispose();

        assertThat(journal.take("destroy")).containsExactly("flea", "pet", "bag", "unit");
        mount.dispose();
        buff.dispose();
        assertThat(journal.take("destroy")).containsExactly("mount", "buff");
    }

    @Test
    void aDisposedEntityHasFreedItsPlaceByItsDestroy() {
        journal.on("destroy bag", () -> unit.addComponent(Bag.class, "new bag"));
        journal.on("destroy pet", () -> unit.addChildWithId(pet.id(), Node.class, "new pet"));

        bag.dispose();
        pet.dispose();

        assertThat(unit.getComponent(Bag.class)).hasToString("new bag");
        assertThat(unit.getChild(pet.id())).hasToString("new pet");
    }

    @Test
    void theEntityBeingDisposedCannotEscape() {
        journal.on("beforeDestroy flea", () -> {
            assertThatIllegalStateException()
                    .isThrownBy(() -> root.addChild(pet))
                    .withMessageContainingAll("Entity.addChild was refused", "is being disposed");
            assertThatIllegalStateException()
                    .isThrownBy(pet::detach)
                    .withMessageContainingAll("Entity.detach was refused", "is being disposed");
            assertThatIllegalStateException().isThrownBy(unit::detach).withMessageContaining("is being disposed");
        });

        pet.dispose();

        assertThat(journal.take("destroy")).containsExactly("flea", "pet");
    }

    @Test
    void whatTheSystemsThrowIsReportedAndStopsNothing() {
        journal.on("beforeDestroy pet", RecordedWorld::explode);
        journal.on("destroy bag", RecordedWorld::explode);

        unit.dispose();

        assertThat(journal.take()).hasSize(12).endsWith("destroy unit");
        assertThat(takeFailures()).extracting(Failure::subject).containsExactly(pet, bag);
    }

    @Test
    void aDisposedEntityTakesNothingNewAndIsFoundNowhere() {
        Group carriers = Group.of(world, EntityMatcher.allOf(Bag.class));
        unit.dispose();

        assertThatIllegalStateException().isThrownBy(() -> unit.addComponent(Bag.class, "late"));
        assertThatIllegalStateException().isThrownBy(() -> child(unit, "late"));
        world.tick();
        world.load();

        assertThat(unit.isDisposed()).isTrue();
        assertThat(world.find(unit.instanceId())).isNull();
        assertThat(world.instances(Node.class)).isEmpty();
        assertThat(carriers).isEmpty();
        assertThat(journal.take()).containsOnlyOnce("destroy unit").endsWith("destroy unit");
    }

    @Test
    void closingTheWorldDisposesTheWholeTree() {
        world.close();

        assertThat(root.isDisposed()).isTrue();
        assertThat(journal.take()).hasSize(12).startsWith("beforeDestroy unit").endsWith("destroy unit");
        assertThatIllegalStateException().isThrownBy(() -> child(root, "late"));
        assertThatIllegalStateException().isThrownBy(() -> unit.publish("late")).withMessageContaining("closed");
    }

    @Test
    void closingInsideDestroyWaitsForTheDisposalToEnd() {
        journal.on("destroy flea", world::close);

        pet.dispose();

        assertThat(journal.take("destroy")).containsExactly("flea", "pet", "mount", "bag", "buff", "unit");
    }
}
