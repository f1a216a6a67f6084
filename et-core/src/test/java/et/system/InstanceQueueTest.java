package et.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import et.core.Entity;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.entity.Journal;
import et.entity.Node;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.entity.RecordedWorld;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A test with a parameter holds for each queue, named as its system's method is. */
@Tag("both-paths")
class InstanceQueueTest extends RecordedWorld {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(strings = {"update", "lateUpdate", "load"})
    @interface EachQueue {}

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @ValueSource(strings = {"update", "lateUpdate"})
    @interface EachFrameQueue {}

    @ObjectSystem(order = 1)
    record Bags(Journal journal) implements UpdateSystem<Bag>, LateUpdateSystem<Bag>, LoadSystem<Bag> {
        @Override
        public void update(Bag self) {
            journal.note("update again " + self);
        }

        @Override
        public void lateUpdate(Bag self) {
            journal.note("lateUpdate again " + self);
        }

        @Override
        public void load(Bag self) {
            journal.note("load again " + self);
        }
    }

    @ObjectSystem
    record Scenes(Journal journal) implements UpdateSystem<Scene> {
        @Override
        public void update(Scene self) {
            journal.note("scene " + self.id());
        }
    }

    private final World arena = start(Bags.class);
    private final Scene top = arena.root();

    private List<String> pass(String queue) {
        journal.take();
        if (queue.equals("load")) {
            arena.load();
        } else {
            arena.tick();
        }
        return journal.take(queue);
    }

    @Test
    void aFrameRunsEveryUpdateBeforeAnyLateUpdateAndLoadWaitsToBeAskedFor() {
        children(root, 2);
        journal.take();

        world.tick();
        assertThat(journal.take()).containsExactly("update n0", "update n1", "lateUpdate n0", "lateUpdate n1");
        world.load();
        assertThat(journal.take()).containsExactly("load n0", "load n1");
    }

    @Test
    void aSystemForScenesServesTheRoot() {
        World scenes = start(Scenes.class);

        scenes.tick();

        assertThat(journal.take()).containsExactly("scene " + scenes.root().id());
    }

    @EachQueue
    void itRunsSystemBySystemEachOverItsOwnClassesInJoiningOrder(String queue) {
        Bag first = top.addChildWithId(9, Bag.class, "first");
        top.addChildWithId(1, Bag.class, "second");
        first.addComponent(Bag.class, "third");
        child(top, "other");
        top.addChild(Entity.class);

        for (int round = 0; round < 2; round++) {
            assertThat(pass(queue))
                    .containsExactly("first", "second", "third", "other", "again first", "again second", "again third");
        }
    }

    @EachQueue
    void oneThatJoinsDuringAPassMissesAllOfIt(String queue) {
        top.addChild(Bag.class, "old");
        journal.on(queue + " old", () -> {
            top.addChild(Bag.class, "young");
            top.addChild(Buff.class, "first of its class");
        });

        assertThat(pass(queue)).containsExactly("old", "again old");
        assertThat(pass(queue)).containsExactly("old", "young", "first of its class", "again old", "again young");
    }

    @EachQueue
    void aLaterSystemMissesTheFirstEntityOfItsClassToo(String queue) {
        child(top, "old");
        journal.on(queue + " old", () -> top.addChild(Bag.class, "young"));

        assertThat(pass(queue)).containsExactly("old");
        assertThat(pass(queue)).containsExactly("old", "young", "again young");
    }

    @Test
    void oneCreatedInUpdateHasItsLateUpdateInTheSameFrame() {
        child(top, "old");
        journal.on("update old", () -> child(top, "young"));

        assertThat(pass("lateUpdate")).containsExactly("old", "young");
    }

    @EachQueue
    void oneThatLeavesBeforeItsTurnIsSkippedAndNoOtherIs(String queue) {
        List<Node> nodes = children(top, 6);
        journal.on(queue + " n1", () -> {
            nodes.get(0).dispose();
            nodes.get(1).dispose();
            nodes.get(3).dispose();
            nodes.get(5).detach();
        });

        assertThat(pass(queue)).containsExactly("n0", "n1", "n2", "n4");
        assertThat(pass(queue)).containsExactly("n2", "n4");
    }

    @EachQueue
    void oneThatAnEarlierSystemDisposedIsSkippedByTheLater(String queue) {
        journal.on(queue + " bag", top.addChild(Bag.class, "bag")::dispose);

        assertThat(pass(queue)).containsExactly("bag");
    }

    @EachQueue
    void aComponentSwappedDuringAPassIsGoneAtOnceAndItsSuccessorWaits(String queue) {
        List<Entity> units =
                Stream.generate(() -> top.addChild(Entity.class)).limit(4).toList();
        IntStream.range(0, 3).forEach(i -> units.get(i).addComponent(Buff.class, "tick" + i));
        journal.on(queue + " tick0", () -> {
            units.get(1).removeComponent(Buff.class);
            units.get(3).addComponent(Buff.class, "tick3");
        });

        assertThat(pass(queue)).containsExactly("tick0", "tick2");
        assertThat(pass(queue)).containsExactly("tick0", "tick2", "tick3");
    }

    @EachQueue
    void aMoveKeepsThePlaceButComingBackJoinsAnew(String queue) {
        List<Node> nodes = children(top, 4);
        journal.on(queue + " n0", () -> {
            nodes.get(1).detach();
            top.addChild(nodes.get(1));
            nodes.get(3).addChild(nodes.get(2));
        });

        assertThat(pass(queue)).containsExactly("n0", "n2", "n3");
        assertThat(pass(queue)).containsExactly("n0", "n2", "n3", "n1");
    }

    @EachQueue
    void aPassKeepsItsPlaceWhileHundredsLeaveAndJoin(String queue) {
        List<Node> nodes = children(top, 300);
        journal.on(queue + " n1", () -> {
            nodes.subList(0, 298).forEach(Entity::dispose);
            children(top, 500).subList(0, 499).forEach(Entity::dispose);
        });

        assertThat(pass(queue)).containsExactly("n0", "n1", "n298", "n299");
        assertThat(pass(queue)).containsExactly("n298", "n299", "n499");
    }

    @EachQueue
    void theOrderSurvivesChurnBetweenPasses(String queue) {
        var random = new Random(3);
        var alive = new ArrayList<>(children(top, 100));
        for (int round = 0; round < 20; round++) {
            for (int change = 0; change < 30; change++) {
                alive.remove(random.nextInt(alive.size())).dispose();
                alive.add(child(top, round + "." + change));
            }

            assertThat(pass(queue)).isEqualTo(alive.stream().map(Node::toString).toList());
        }
    }

    @EachFrameQueue
    void disablingTakesThatEntityAloneOutAndEnablingJoinsItAnew(String queue) {
        Node parent = child(top, "parent");
        child(parent, "child");
        parent.addComponent(Node.class, "component");

        parent.setEnabled(false);
        assertThat(pass(queue)).containsExactly("child", "component");
        parent.setEnabled(true);
        assertThat(pass(queue)).containsExactly("child", "component", "parent");
    }

    @EachFrameQueue
    void oneDisabledBeforeItsTurnIsSkippedEvenIfEnabledAgain(String queue) {
        List<Node> nodes = children(top, 4);
        journal.on(queue + " n0", () -> {
            nodes.get(1).setEnabled(false);
            for (Node node : List.of(nodes.get(3), nodes.get(0))) {
                node.setEnabled(false);
                node.setEnabled(true);
            }
        });

        assertThat(pass(queue)).containsExactly("n0", "n2");
        assertThat(pass(queue)).containsExactly("n2", "n3", "n0");
    }

    @Test
    void loadServesDisabledEntitiesToo() {
        child(top, "asleep").setEnabled(false);

        assertThat(pass("load")).containsExactly("asleep");
    }

    @Test
    void anUpdateMayWalkTheInstancesThatAreBeingUpdatedAndMayLoad() {
        List<Node> nodes = children(top, 40);
        journal.on("update n0", () -> {
            arena.instances(Node.class).stream()
                    .filter(node -> node != nodes.get(39))
                    .forEach(Entity::dispose);
            arena.load();
        });

        arena.tick();

        assertThat(journal.take()).endsWith("load n39", "update n39", "lateUpdate n39");
    }

    @EachQueue
    void whatASystemThrowsIsAFailureAndEveryoneKeepsTheirTurn(String queue) {
        Bag first = top.addChild(Bag.class, "first");
        top.addChild(Bag.class, "second");
        journal.on(queue + " first", RecordedWorld::explode);

        for (int round = 0; round < 2; round++) {
            assertThat(pass(queue)).containsExactly("first", "second", "again first", "again second");
        }
        assertThat(takeFailures())
                .extracting(
                        Failure::handler,
                        Failure::subject,
                        failure -> failure.cause().getMessage())
                .containsExactly(tuple("et.entity.Node$Recorder", first, "boom"));
    }

    @EachQueue
    void runningOutOfMemoryPassesThroughAndLeavesTheQueueSound(String queue) {
        children(top, 2);
        journal.on(queue + " n0", () -> {
            throw new OutOfMemoryError("pretended");
        });

        assertThatThrownBy(() -> pass(queue)).isInstanceOf(OutOfMemoryError.class);

        child(top, "young");
        assertThat(pass(queue)).containsExactly("n0", "n1", "young");
    }

    @EachQueue
    void closingInsideAPassLetsItFinish(String queue) {
        children(top, 2);
        journal.on(queue + " n0", arena::close);

        assertThat(pass(queue)).containsExactly("n0", "n1");
        assertThat(top.isDisposed()).isTrue();
        assertThatIllegalStateException().isThrownBy(() -> pass(queue)).withMessageContaining("closed");
    }
}
