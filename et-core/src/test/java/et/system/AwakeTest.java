package et.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.entity.Journal;
import et.entity.Node;
import et.entity.Node.Bag;
import et.entity.RecordedWorld;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AwakeTest extends RecordedWorld {
    static class Unit extends Entity {}

    static final class Boss extends Unit {}

    @ObjectSystem(order = 9)
    record Plain(Journal journal) implements AwakeSystem<Unit> {
        @Override
        public void awake(Unit self) {
            journal.note("plain");
        }
    }

    @ObjectSystem
    record Each(Journal journal)
            implements AwakeSystem1<Unit, Number>,
                    AwakeSystem2<Unit, Integer, String>,
                    AwakeSystem3<Unit, Integer, String, Long>,
                    AwakeSystem4<Unit, Integer, String, Long, List<String>> {
        @Override
        public void awake(Unit self, Number a) {
            journal.note("number " + a);
        }

        @Override
        public void awake(Unit self, Integer a, String b) {
            journal.note("two " + a + b);
        }

        @Override
        public void awake(Unit self, Integer a, String b, Long c) {
            journal.note("three " + a + b + c);
        }

        @Override
        public void awake(Unit self, Integer a, String b, Long c, List<String> d) {
            journal.note("four " + a + b + c + d);
        }
    }

    @ObjectSystem(order = -1)
    record Whole(Journal journal) implements AwakeSystem1<Boss, Integer> {
        @Override
        public void awake(Boss self, Integer a) {
            journal.note("whole " + a);
        }
    }

    private final World arena = start(Plain.class, Each.class, Whole.class);
    private final Scene top = arena.root();

    @Test
    void everyWayOfCreatingPassesItsArgumentsInOrder() {
        List<String> d = List.of("d");
        List<Unit> children = List.of(
                top.addChild(Unit.class),
                top.addChild(Unit.class, 1),
                top.addChild(Unit.class, 1, "b"),
                top.addChild(Unit.class, 1, "b", 3L),
                top.addChild(Unit.class, 1, "b", 3L, d));
        List<String> expected =
                List.of("plain", "plain", "number 1", "plain", "two 1b", "plain", "three 1b3", "plain", "four 1b3[d]");
        assertThat(journal.take()).isEqualTo(expected);
        assertThat(top.children()).containsExactlyElementsOf(children);

        List<Unit> numbered = List.of(
                top.addChildWithId(10, Unit.class),
                top.addChildWithId(11, Unit.class, 1),
                top.addChildWithId(12, Unit.class, 1, "b"),
                top.addChildWithId(13, Unit.class, 1, "b", 3L),
                top.addChildWithId(14, Unit.class, 1, "b", 3L, d));
        assertThat(journal.take()).isEqualTo(expected);
        assertThat(LongStream.range(10, 15).mapToObj(top::getChild)).isEqualTo(numbered);

        List<Unit> components = List.of(
                children.get(0).addComponent(Unit.class),
                children.get(1).addComponent(Unit.class, 1),
                children.get(2).addComponent(Unit.class, 1, "b"),
                children.get(3).addComponent(Unit.class, 1, "b", 3L),
                children.get(4).addComponent(Unit.class, 1, "b", 3L, d));
        assertThat(journal.take()).isEqualTo(expected);
        assertThat(children).map(child -> child.getComponent(Unit.class)).isEqualTo(components);
    }

    @Test
    void thePlainOnesRunFirstWhateverTheirOrderAndThenAllThatTakeTheArguments() {
        top.addChild(Boss.class, 5);
        assertThat(journal.take()).containsExactly("plain", "whole 5", "number 5");

        top.addChild(Boss.class, 0.5);
        assertThat(journal.take()).containsExactly("plain", "number 0.5");
    }

    @Test
    void aSystemForASubclassLeavesTheBaseClassAlone() {
        top.addChild(Unit.class, 5);

        assertThat(journal.take()).containsExactly("plain", "number 5");
    }

    @Test
    void nullFitsAnyParameter() {
        top.addChild(Boss.class, null);
        top.addChild(Unit.class, null, null, null, null);

        assertThat(journal.take())
                .containsExactly("plain", "whole null", "number null", "plain", "four nullnullnullnull");
    }

    @Test
    void oneArgumentThatDoesNotFitRefusesTheCallBeforeEvenThePlainAwake() {
        for (int wrong = 0; wrong < 4; wrong++) {
            Object[] a = {1, "b", 3L, List.of()};
            a[wrong] = 'x';

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> top.addChild(Unit.class, a[0], a[1], a[2], a[3]))
                    .withMessageContainingAll("Character", "AwakeTest$Plain()", "Each(Integer, String, Long, List)");
        }
        assertThat(journal.take()).isEmpty();
    }

    @Test
    void anEntityIsAttachedAndQueuedByItsAwake() {
        journal.on("awake unit", () -> {
            Entity self = root.getChild(7);
            assertThat(self.scene()).isSameAs(root);
            assertThat(world.find(self.instanceId())).isSameAs(self);
            assertThat(world.instances(Node.class)).hasSize(1);
        });

        root.addChildWithId(7, Node.class, "unit");
    }

    @Test
    void whatAwakeThrowsReachesTheCallerOnceTheEntityAndItsPartsAreDisposed() {
        Node unit = child(root, "unit");
        journal.take();
        journal.on("awake bag", () -> {
            child(unit.getComponent(Bag.class), "item");
            explode();
        });

        assertThatThrownBy(() -> unit.addComponent(Bag.class, "bag")).isInstanceOf(ArithmeticException.class);

        assertThat(journal.take())
                .containsExactly(
                        "awake bag",
                        "awake item",
                        "beforeDestroy bag",
                        "beforeDestroy item",
                        "destroy item",
                        "destroy bag");
        assertThat(unit.components()).isEmpty();
        world.tick();
        assertThat(journal.take("update")).containsExactly("unit");
    }

    @Test
    void anErrorFromAwakeSkipsTheRestAndDisposesToo() {
        journal.on("plain", () -> {
            throw new StackOverflowError();
        });

        assertThatThrownBy(() -> top.addChild(Unit.class, 5)).isInstanceOf(StackOverflowError.class);

        assertThat(journal.take()).containsExactly("plain");
        assertThat(top.children()).isEmpty();
    }

    @Test
    void anEntityThatItsAwakeDisposesIsReturnedDisposedAndWakesNoFurther() {
        journal.on("whole 5", () -> top.getChild(7).dispose());

        assertThat(top.addChildWithId(7, Boss.class, 5).isDisposed()).isTrue();
        assertThat(journal.take()).containsExactly("plain", "whole 5");
    }

    @Test
    void anEntityThatItsAwakeDetachesWakesNoFurther() {
        journal.on("plain", () -> top.getChild(7).detach());

        assertThat(top.addChildWithId(7, Boss.class, 5).instanceId()).isZero();
        assertThat(journal.take()).containsExactly("plain");
    }

    @Test
    void closingInsideAwakeWaitsForTheCreationToEnd() {
        journal.on("plain", arena::close);

        assertThat(top.addChild(Unit.class, 5).isDisposed()).isTrue();
        assertThat(journal.take()).containsExactly("plain", "number 5");
    }
}
