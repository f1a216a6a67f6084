package et.system;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Entity;
import et.entity.Journal;
import et.entity.Node;
import et.entity.Node.Bag;
import et.entity.RecordedWorld;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.timer.TimerComponent;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** AddComponent, Enable and Disable, and what holds wherever several systems answer one change. */
class ChangeSystemsTest extends RecordedWorld {
    private final Node unit = child(root, "unit");

    @ObjectSystem(order = 1)
    record Second(Journal journal)
            implements AddComponentSystem<Node>, EnableSystem<Node>, DisableSystem<Node>, DestroySystem<Node> {
        @Override
        public void componentAdded(Node self, Entity component) {
            journal.note("second componentAdded");
        }

        @Override
        public void enable(Node self) {
            journal.note("second enable");
        }

        @Override
        public void disable(Node self) {
            journal.note("second disable");
        }

        @Override
        public void destroy(Node self) {
            journal.note("second destroy " + self);
        }
    }

    @BeforeEach
    void forgetTheBuilding() {
        journal.take();
    }

    private Node watchedTwice() {
        Node node = child(start(Second.class).root(), "twice");
        journal.take();
        return node;
    }

    @Test
    void theOwnerHearsOfAComponentAfterItsAwakeButNotOfAChild() {
        unit.addComponent(Bag.class, "bag");
        child(unit, "pet");

        assertThat(journal.take()).containsExactly("awake bag", "componentAdded unit bag", "awake pet");
    }

    @Test
    void theOwnerHearsOfAnInstanceAfterItsDeserialize() {
        unit.addComponent(Node.named("bag", new Bag()));

        assertThat(journal.take()).containsExactly("deserialize bag", "componentAdded unit bag");
    }

    @Test
    void theOwnerHearsOfAComponentThatItsOwnAwakeCreates() {
        journal.on("awake knight", () -> root.getChild(7).addComponent(Bag.class, "bag"));

        root.addChildWithId(7, Node.class, "knight");

        assertThat(journal.take()).containsExactly("awake knight", "awake bag", "componentAdded knight bag");
    }

    @Test
    void theOwnerHearsOfAComponentThatItsOwnDeserializeCreates() {
        Node loaded = Node.named("loaded");
        journal.on("deserialize loaded", () -> loaded.addComponent(Bag.class, "bag"));

        root.addChild(loaded);

        assertThat(journal.take()).containsExactly("deserialize loaded", "awake bag", "componentAdded loaded bag");
    }

    @Test
    void nobodyHearsOfAComponentWhoseAwakeEndedItOrItsOwner() {
        journal.on("awake first", () -> unit.removeComponent(Bag.class));
        journal.on("awake second", unit::dispose);

        unit.addComponent(Bag.class, "first");
        unit.addComponent(Bag.class, "second");

        assertThat(journal.take("componentAdded")).isEmpty();
    }

    @Test
    void anOwnerDoesNotHearOfAComponentThatAGroupListenerHasTakenAway() {
        Group.of(world, EntityMatcher.allOf(Bag.class)).onAdded((owner, bag) -> root.addChild(bag));

        unit.addComponent(Bag.class, "bag");

        assertThat(journal.take()).containsExactly("awake bag");
    }

    @Test
    void aLaterSystemIsNotToldOfAComponentThatAnEarlierOneDisposed() {
        Node node = watchedTwice();
        journal.on("componentAdded twice bag", () -> node.removeComponent(Bag.class));

        node.addComponent(Bag.class, "bag");

        assertThat(journal.take("second")).containsExactly("destroy bag");
    }

    @Test
    void aLaterSystemIsNotToldOfAComponentThatAnEarlierOneDetached() {
        Node node = watchedTwice();
        journal.on(
                "componentAdded twice bag", () -> node.getComponent(Bag.class).detach());

        node.addComponent(Bag.class, "bag");

        assertThat(journal.take("second")).isEmpty();
    }

    @Test
    void enableAndDisableRunOnlyWhenTheStateChangesAndSeeTheNewOne() {
        journal.on("disable unit", () -> assertThat(unit.isEnabled()).isFalse());
        journal.on("enable unit", () -> assertThat(world.instances(Node.class)).containsExactly(unit));

        for (boolean enabled : new boolean[] {true, false, false, true, true}) {
            unit.setEnabled(enabled);
            assertThat(unit.isEnabled()).isEqualTo(enabled);
        }

        assertThat(journal.take()).containsExactly("disable unit", "enable unit");
    }

    @Test
    void aDisabledEntityKeepsItsPlaceInTheTreeItsTimersAndItsDestroy() {
        Bag bag = unit.addComponent(Bag.class, "bag");
        TimerComponent.of(world).after(0, bag, () -> journal.note("timer"));

        bag.setEnabled(false);
        world.tick();
        assertThat(unit.getComponent(Bag.class)).isSameAs(bag).isSameAs(world.find(bag.instanceId()));
        assertThat(journal.take()).contains("timer");

        bag.dispose();
        assertThat(journal.take()).containsExactly("beforeDestroy bag", "destroy bag");
    }

    @Test
    void whenASystemUndoesTheChangeNoOtherIsLeftBelievingInIt() {
        Node node = watchedTwice();
        journal.on("disable twice", () -> node.setEnabled(true));

        node.setEnabled(false);

        assertThat(node.isEnabled()).isTrue();
        assertThat(journal.take("second")).endsWith("enable");
    }

    @Test
    void onlyDestroyRunsForAnEntityThatAnEarlierSystemDisposed() {
        Node node = watchedTwice();
        journal.on("disable twice", node::dispose);

        node.setEnabled(false);

        assertThat(journal.take("second")).containsExactly("destroy twice");
    }

    @Test
    void whatOneSystemThrowsIsAFailureAndTheNextStillRuns() {
        Node node = watchedTwice();
        List.of("componentAdded twice bag", "disable twice", "enable twice", "destroy twice")
                .forEach(line -> journal.on(line, RecordedWorld::explode));

        node.addComponent(Bag.class, "bag");
        node.setEnabled(false);
        node.setEnabled(true);
        node.dispose();

        assertThat(journal.take("second"))
                .containsExactly("componentAdded", "disable", "enable", "destroy bag", "destroy twice");
        assertThat(takeFailures()).hasSize(4).allSatisfy(failure -> {
            assertThat(failure.handler()).isEqualTo("et.entity.Node$Recorder");
            assertThat(failure.subject()).isSameAs(node);
            assertThat(failure.cause()).hasMessage("boom");
        });
    }

    @Test
    void closingInsideASystemWaitsForTheOthers() {
        Node node = watchedTwice();
        journal.on("disable twice", node.world()::close);

        node.setEnabled(false);

        assertThat(journal.take("second")).containsExactly("disable", "destroy twice");
    }
}
