package et.entity;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Entity;
import et.core.Scene;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.timer.TimerComponent;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MoveTest extends RecordedWorld {
    private final Scene town = root.addChild(Scene.class);
    private final Scene cave = root.addChild(Scene.class);
    private final Node unit = child(town, "unit");
    private final Node other = child(cave, "other");
    private final Bag bag = unit.addComponent(Bag.class, "bag");
    private final Buff charm = bag.addComponent(Buff.class, "charm");
    private final Node item = child(bag, "item");

    @BeforeEach
    void forgetTheBuilding() {
        journal.take();
    }

    @Test
    void aMovedChildKeepsItsIdsAndNoSystemRuns() {
        long id = unit.id();
        long instanceId = unit.instanceId();

        assertThat(cave.addChild(unit)).isSameAs(unit);

        assertThat(journal.take()).isEmpty();
        assertThat(unit.parent()).isSameAs(cave);
        assertThat(cave.children()).containsExactly(other, unit);
        assertThat(cave.getChild(id)).isSameAs(unit);
        assertThat(world.find(instanceId)).isSameAs(unit);
        assertThat(town.getChild(id)).isNull();
        town.dispose();
        assertThat(unit.isDisposed()).isFalse();
    }

    @Test
    void theSceneFollowsDownToTheNextScene() {
        Scene pocket = item.addChild(Scene.class);
        Node mouse = child(pocket, "mouse");

        other.addChild(unit);

        assertThat(List.of(unit, bag, charm, item)).extracting(Entity::scene).containsOnly(cave);
        assertThat(mouse.scene()).isSameAs(pocket);
        town.addChild(pocket);
        assertThat(List.of(pocket, mouse)).extracting(Entity::scene).containsOnly(pocket);
    }

    @Test
    void timersAndQueuePlacesStay() {
        TimerComponent.of(world).after(10, unit, () -> journal.note("timer"));

        other.addChild(unit);
        clock.advance(10);
        world.tick();

        assertThat(journal.take()).containsSubsequence("update unit", "update other", "timer");
    }

    @Test
    void aMovedComponentAndItsComponentsTakeTheNewOwnersId() {
        long itemId = item.id();

        assertThat(other.addComponent(bag)).isSameAs(bag);

        assertThat(journal.take()).isEmpty();
        assertThat(List.of(bag, charm)).extracting(Entity::id).containsOnly(other.id());
        assertThat(bag.getChild(itemId)).isSameAs(item);
        assertThat(other.getComponent(Bag.class)).isSameAs(bag);
        assertThat(unit.hasComponent(Bag.class)).isFalse();
    }

    @Test
    void groupsHearOfAComponentLeavingOneOwnerForAnother() {
        Group carriers = Group.of(world, EntityMatcher.allOf(Bag.class));
        carriers.onAdded((entity, component) -> journal.note("gained " + entity));
        carriers.onRemoved((entity, component) -> journal.note("lost " + entity));

        other.addComponent(bag);
        assertThat(journal.take()).containsExactly("lost unit", "gained other");

        other.addChild(bag);
        assertThat(journal.take()).containsExactly("lost other");

        other.addComponent(bag);
        assertThat(carriers).containsExactly(other);
    }

    @Test
    void aComponentThatBecomesAChildGetsAnIdOfItsOwn() {
        unit.addChild(bag);

        assertThat(unit.components()).isEmpty();
        assertThat(unit.getChild(bag.id())).isSameAs(bag);
        assertThat(charm.id()).isEqualTo(bag.id()).isNotEqualTo(unit.id());
    }

    @Test
    void aChildThatBecomesAComponentLeavesTheChildren() {
        long id = item.id();
        bag.getChild(id);

        bag.addComponent(item);

        assertThat(bag.children()).isEmpty();
        assertThat(bag.getChild(id)).isNull();
        assertThat(bag.components()).containsExactly(charm, item);
        assertThat(item.id()).isEqualTo(unit.id());
    }

    @Test
    void aGivenIdRenamesTheEntityAndItsComponentsEvenUnderTheSameParent() {
        long old = unit.id();

        assertThat(town.addChildWithId(7, unit)).isSameAs(unit);

        assertThat(List.of(unit, bag, charm)).extracting(Entity::id).containsOnly(7L);
        assertThat(town.getChild(7)).isSameAs(unit);
        assertThat(town.getChild(old)).isNull();
    }

    @Test
    void addingAnEntityWhereItAlreadyIsChangesNothing() {
        Node second = child(town, "second");

        town.addChild(unit);
        town.addChildWithId(unit.id(), unit);
        unit.addComponent(bag);

        assertThat(town.children()).containsExactly(unit, second);
        assertThat(unit.components()).containsExactly(bag);
    }
}
