package et.entity;

import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.ChildOf;
import et.core.ComponentOf;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** Every refusal here is also checked to have changed nothing and run no system. */
class RefusalTest extends RecordedWorld {
    private final Node unit = root.addChildWithId(1, Node.class, "unit");
    private final Node pet = unit.addChildWithId(2, Node.class, "pet");
    private final Bag bag = unit.addComponent(Bag.class, "bag");

    @ComponentOf({Buff.class, Node.class})
    static class Aura extends Entity {}

    static final class HolyAura extends Aura {}

    @ChildOf(Bag.class)
    static final class Item extends Entity {}

    @ChildOf
    @ComponentOf
    static final class Anywhere extends Entity {}

    abstract static class Vague extends Entity {}

    final class Inner extends Entity {}

    static final class Demanding extends Entity {
        Demanding(int hp) {}
    }

    static final class Brittle extends Entity {
        Brittle() {
            explode();
        }
    }

    static final class Unreadable extends Entity {
        Unreadable() throws IOException {
            throw new IOException("no disk");
        }
    }

    @Test
    void aSecondComponentOfOneClass() {
        Bag spare = pet.addComponent(Bag.class, "spare");
        String[] words = {"et.entity.Node#1 already has a component et.entity.Node$Bag", "remove the old one first"};

        badState(() -> unit.addComponent(Bag.class, "second"), words);
        badState(() -> unit.addComponent(new Bag()), words);
        badState(() -> unit.addComponent(spare), words);
    }

    @Test
    void aDuplicateChildId() {
        Node namesake = root.addChildWithId(2, Node.class, "namesake");
        String[] words = {"et.entity.Node#1 already has the child et.entity.Node#2", "Use another id"};

        badState(() -> unit.addChildWithId(2, Node.class, "twin"), words);
        badState(() -> unit.addChildWithId(2, bag), words);
        badState(() -> unit.addChild(namesake), words);
    }

    @Test
    void theIdZero() {
        badArgument(() -> unit.addChildWithId(0, Entity.class), "id is 0");
        badArgument(() -> unit.addChildWithId(0, new Entity()), "id is 0");
    }

    @Test
    void argumentsThatNoAwakeTakes() {
        badArgument(
                () -> unit.addChild(Node.class, 5), "No Awake of et.entity.Node takes (Integer)", "Recorder(String)");
        badArgument(() -> unit.addComponent(Buff.class, "a", null), "takes (String, null)");
        badArgument(() -> unit.addChild(Node.class), "takes ()", "Pass what one of these takes");
        badArgument(() -> unit.addChild(Entity.class, 5), "It has none", "@ObjectSystem", "scanned");
    }

    @Test
    void anyChangeToADisposedEntity() {
        pet.dispose();
        Map<String, ThrowingCallable> calls = Map.of(
                "addChild", () -> child(pet, "late"),
                "addComponent", () -> pet.addComponent(bag),
                "setEnabled", () -> pet.setEnabled(false),
                "await", () -> pet.await(new CompletableFuture<>()),
                "detach", pet::detach);

        calls.forEach((name, call) -> badState(call, "Entity." + name + " was refused", "Node#2 is disposed"));
        badState(() -> root.addChild(pet), "Node#2 is disposed");
        badState(() -> start().root().addChild(pet), "Node#2 is disposed");
    }

    @Test
    void aMoveUnderItselfOrItsOwnDescendant() {
        Node item = child(bag, "item");

        badArgument(() -> unit.addChild(unit), "cannot be moved under itself");
        badArgument(() -> pet.addChild(pet), "cannot be moved under itself");
        badArgument(() -> pet.addComponent(unit), "Node#1 cannot be moved", "descendant et.entity.Node#2");
        badArgument(() -> item.addChild(unit), "descendant");
        badArgument(() -> unit.addChild(root), "descendant");
    }

    @Test
    void aCycleInADetachedTree() {
        Entity top = new Entity();
        badArgument(() -> top.addChild(top), "under itself");
        Entity below = top.addComponent(new Entity());

        badArgument(() -> below.addChild(top), "descendant");
        assertThat(top.parent()).isNull();
    }

    @Test
    void aMoveOutOfItsWorld() {
        World other = start();

        badArgument(() -> other.root().addChild(pet), "Node#2 lives in a world that", "detach()");
        badArgument(() -> new Entity().addComponent(pet), "detach()");
        assertThat(other.root().children()).isEmpty();
    }

    @Test
    void disposingOrDetachingTheRoot() {
        badState(root::dispose, "The root cannot be disposed", "Close the world");
        badState(root::detach, "The root cannot be detached");
    }

    @Test
    void anOwnerThatComponentOfExcludes() {
        Aura aura = bag.addComponent(Aura.class);
        String[] words = {
            "Aura cannot be a component of et.core.Scene#",
            "its @ComponentOf allows only [et.entity.Node$Buff, et.entity.Node]",
            "name Scene in @ComponentOf"
        };

        badState(() -> root.addComponent(Aura.class), words);
        badState(() -> root.addComponent(HolyAura.class), words);
        badState(() -> root.addComponent(aura), words);
        badState(() -> new Scene().addComponent(new Aura()), words);
        badState(() -> unit.addChild(aura), "cannot be a child", "it has only @ComponentOf");
    }

    @Test
    void aParentThatChildOfExcludes() {
        Item item = bag.addChild(Item.class);

        badState(
                () -> unit.addChild(Item.class), "Item cannot be a child of et.entity.Node#1", "name Node in @ChildOf");
        badState(() -> unit.addChild(item), "its @ChildOf allows only [et.entity.Node$Bag]");
        badState(() -> bag.addComponent(Item.class), "cannot be a component", "it has only @ChildOf");
    }

    @Test
    void annotationsThatNameNoClassExcludeNone() {
        assertThat(root.addChild(Anywhere.class).addComponent(Anywhere.class).scene())
                .isSameAs(root);
    }

    @Test
    void aClassThatCannotBeMade() {
        badArgument(() -> unit.addChild(Vague.class), "Vague is abstract");
        badArgument(() -> unit.addChild(Inner.class), "Inner has no constructor without parameters", "static");
        badArgument(() -> unit.addComponent(Demanding.class), "Demanding has no constructor", "Add one");
    }

    @Test
    void aConstructorThatThrows() {
        refused(() -> unit.addChild(Brittle.class)).isInstanceOf(ArithmeticException.class);
        refused(() -> unit.addComponent(Unreadable.class))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("Unreadable threw java.io.IOException: no disk")
                .hasRootCauseInstanceOf(IOException.class);
    }

    @Test
    void aNullArgument() {
        badArgument(() -> unit.addChild((Class<Node>) null), "type is null");
        badArgument(() -> unit.addComponent((Node) null), "instance is null");
        badArgument(() -> unit.getComponent(null), "type is null");
        badArgument(() -> unit.removeComponent(null), "type is null");
        badArgument(() -> unit.parent(null), "type is null");
        badArgument(() -> unit.publish(null), "event is null");
        badArgument(() -> unit.await(null), "stage is null");
        badArgument(() -> world.instances(null), "type is null");
    }

    @Test
    void aCallFromAnotherThread() {
        Map<String, Runnable> calls = new HashMap<>(Map.of(
                "Entity.addChild", () -> child(unit, "late"),
                "Entity.addComponent", () -> pet.addComponent(bag),
                "Entity.removeComponent", () -> unit.removeComponent(Buff.class),
                "Entity.setEnabled", () -> unit.setEnabled(false),
                "Entity.markChanged", bag::markChanged,
                "Entity.getChild", () -> unit.getChild(2),
                "Entity.publish", () -> unit.publish("hello"),
                "Entity.detach", unit::detach,
                "Entity.dispose", unit::dispose));
        calls.putAll(Map.of(
                "World.find",
                () -> world.find(1),
                "World.instances",
                () -> world.instances(Node.class),
                "World.newId",
                world::newId,
                "World.load",
                world::load));
        String owner = Thread.currentThread().getName();

        calls.forEach((name, call) -> refused(() -> elsewhere(call))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll(name, "\"stranger\"", '"' + owner + '"', "world.execute"));
    }

    private void badState(ThrowingCallable call, String... words) {
        refused(call).isInstanceOf(IllegalStateException.class).hasMessageContainingAll(words);
    }

    private void badArgument(ThrowingCallable call, String... words) {
        refused(call).isInstanceOf(IllegalArgumentException.class).hasMessageContainingAll(words);
    }

    private AbstractThrowableAssert<?, ? extends Throwable> refused(ThrowingCallable call) {
        journal.take();
        List<List<Object>> before = snapshot();

        var thrown = assertThatThrownBy(call);

        assertThat(snapshot()).isEqualTo(before);
        assertThat(journal.take()).isEmpty();
        return thrown;
    }

    private List<List<Object>> snapshot() {
        return world.instances(Entity.class).stream()
                .map(entity -> Arrays.<Object>asList(
                        entity,
                        entity.id(),
                        entity.instanceId(),
                        entity.parent(),
                        entity.children().stream().toList(),
                        entity.components().stream().toList()))
                .toList();
    }
}
