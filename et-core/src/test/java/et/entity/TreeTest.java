package et.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.core.Entity;
import et.core.Scene;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.entity.Node.Gear;
import et.event.EventSystem;
import org.junit.jupiter.api.Test;

class TreeTest extends RecordedWorld {
    static final class MapScene extends Scene {}

    private static final class Secret extends Entity {
        private Secret() {}
    }

    static final class Knight extends Node {
        final Gear gear = addComponent(Node.named("gear", new Gear()));
        final Node squire = addChild(Node.named("squire"));
    }

    @Test
    void theRootIsASceneWithoutAParent() {
        assertThat(root.parent()).isNull();
        assertThat(root.scene()).isSameAs(root);
        assertThat(root.world()).isSameAs(world);
        assertThat(root.isEnabled()).isTrue();
        assertThat(root.isDisposed()).isFalse();
    }

    @Test
    void theSceneIsTheNearestOneAtOrAbove() {
        MapScene map = root.addChild(MapScene.class);
        Bag bag = child(map, "unit").addComponent(Bag.class, "bag");
        MapScene pocket = bag.addChild(MapScene.class);

        assertThat(child(root, "lobby").scene()).isSameAs(root);
        assertThat(map.scene()).isSameAs(map);
        assertThat(bag.scene()).isSameAs(map);
        assertThat(child(pocket, "mouse").scene()).isSameAs(pocket);
    }

    @Test
    void anEntityPublishesInItsScene() {
        MapScene map = root.addChild(MapScene.class);
        EventSystem.of(world).on(String.class).in(map).subscribe(text -> journal.note("heard " + text));

        child(map, "inside").publish("near");
        child(root, "outside").publish("far");

        assertThat(journal.take("heard")).containsExactly("near");
    }

    @Test
    void theTypedParentIsTheDirectOneCast() {
        Bag bag = root.addChildWithId(1, Bag.class, "bag");
        Node item = bag.addChildWithId(2, Node.class, "item");

        assertThat(item.parent(Node.class)).isSameAs(bag);
        assertThatIllegalStateException()
                .isThrownBy(() -> item.parent(Scene.class))
                .withMessageContainingAll("et.entity.Node#2 is et.entity.Node$Bag#1, not a et.core.Scene", "@ChildOf");
        assertThatIllegalStateException()
                .isThrownBy(() -> root.parent(Entity.class))
                .withMessageContaining("is missing");
    }

    @Test
    void childrenAndComponentsAreListedApartInTheOrderAdded() {
        Gear gear = root.addComponent(Gear.class, "gear");
        Node nine = root.addChildWithId(9, Node.class, "nine");
        Bag bag = root.addComponent(Bag.class, "bag");
        Node one = root.addChildWithId(1, Node.class, "one");

        assertThat(root.children()).containsExactly(nine, one);
        assertThat(root.components()).containsExactly(gear, bag);
        assertThat(bag.parent()).isSameAs(root);
    }

    @Test
    void aComponentIsFoundByItsExactClassOnly() {
        Bag bag = root.addComponent(Bag.class, "bag");
        root.addChild(Buff.class, "child");

        assertThat(root.getComponent(Bag.class)).isSameAs(bag);
        assertThat(root.requireComponent(Bag.class)).isSameAs(bag);
        assertThat(root.hasComponent(Bag.class)).isTrue();
        assertThat(root.getComponent(Node.class)).isNull();
        assertThat(root.hasComponent(Buff.class)).isFalse();
        assertThatIllegalStateException()
                .isThrownBy(() -> root.requireComponent(Node.class))
                .withMessageContainingAll(root.toString(), "exactly the class et.entity.Node", "getComponent");
        assertThat(root.addComponent(Node.class, "base")).isSameAs(root.getComponent(Node.class));
    }

    @Test
    void removingAComponentDisposesItAndKeepsTheOthersInOrder() {
        Bag bag = root.addComponent(Bag.class, "bag");
        Buff buff = root.addComponent(Buff.class, "buff");
        Gear gear = root.addComponent(Gear.class, "gear");

        root.removeComponent(Buff.class);
        root.removeComponent(Buff.class);
        root.removeComponent(Node.class);

        assertThat(buff.isDisposed()).isTrue();
        assertThat(journal.take("destroy")).containsExactly("buff");
        Buff again = root.addComponent(Buff.class, "again");
        assertThat(root.components()).containsExactly(bag, gear, again);
    }

    @Test
    void aPrivateClassWithAPrivateConstructorCanBeAnEntity() {
        assertThat(root.addChild(Secret.class).parent()).isSameAs(root);
    }

    @Test
    void whatAConstructorAddedJoinsTheWorldBeforeAwake() {
        Knight knight = root.addChildWithId(7, Knight.class, "knight");

        assertThat(journal.take()).containsSubsequence("deserialize squire", "deserialize gear", "awake knight");
        assertThat(knight.gear.id()).isEqualTo(7);
        assertThat(knight.squire.scene()).isSameAs(root);
        assertThat(world.instances(Node.class)).containsExactlyInAnyOrder(knight, knight.gear, knight.squire);
    }

    @Test
    void noSystemRunsForAnOwnerBeforeItsAwake() {
        root.addChild(Knight.class, "knight");

        assertThat(journal.take()).doesNotContain("componentAdded null gear");
    }
}
