package et.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.core.Entity;
import et.core.EntityView;
import et.entity.Node.Bag;
import et.entity.Node.Buff;
import et.entity.Node.Gear;
import et.support.Threads;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsTest extends RecordedWorld {
    interface Hostile {}

    static final class Wolf extends Entity implements Hostile {}

    static final class Trap extends Entity implements Hostile {}

    @Test
    void aViewIsLiveEvenIfItWasEmptyWhenAskedFor() {
        List<EntityView<? extends Entity>> views =
                List.of(root.children(), root.components(), world.instances(Bag.class));
        assertThat(views).extracting(EntityView::size).containsExactly(0, 0, 0);
        assertThat(views).allSatisfy(view -> assertThat(view).isEmpty());

        Bag child = root.addChild(Bag.class, "child");
        root.addComponent(Bag.class, "component");
        assertThat(views).extracting(EntityView::size).containsExactly(1, 1, 2);

        child.dispose();
        assertThat(views).extracting(String::valueOf).containsExactly("[]", "[component]", "[component]");
    }

    @Test
    void aViewThatIsHeldAcrossAReloadLetsNoOtherThreadListANewClass() {
        EntityView<Hostile> hostiles = world.instances(Hostile.class);
        world.reload(world.catalog()).join();
        Wolf wolf = root.addChild(Wolf.class);

        assertThat(Threads.thrownElsewhere(hostiles::size))
                .hasMessageContainingAll("World.instances", Threads.STRANGER);
        assertThat(hostiles).containsExactly(wolf);
    }

    @Test
    void instancesMayBeAskedForByAnInterface() {
        Wolf wolf = root.addChild(Wolf.class);
        Trap trap = child(root, "floor").addComponent(Trap.class);
        Wolf cub = wolf.addChild(Wolf.class);

        assertThat(world.instances(Hostile.class)).containsExactly(wolf, cub, trap);
        assertThat(world.instances(Hostile.class).size()).isEqualTo(3);
    }

    @Test
    void nestedWalksOfChildrenSkipWhatIsDisposedMeanwhile() {
        List<Node> five = children(root, 5);
        var visited = new ArrayList<Entity>();

        for (Entity outer : root.children()) {
            for (Entity inner : root.children()) {
                assertThat(inner.isDisposed()).isFalse();
                five.get(3).dispose();
            }
            visited.add(outer);
        }

        assertThat(visited).hasToString("[n0, n1, n2, n4]");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 100})
    void aWalkThatReplacesEveryChildMeetsOnlyTheOldOnes(int count) {
        List<Node> old = children(root, count);
        var visited = new ArrayList<Entity>();
        var fresh = new ArrayList<Entity>();

        for (Entity child : root.children()) {
            visited.add(child);
            child.dispose();
            fresh.add(child(root, "fresh"));
        }

        assertThat(visited).isEqualTo(old);
        assertThat(root.children()).containsExactlyElementsOf(fresh);
    }

    @Test
    void aWalkMissesAChildThatTakesThePlaceOfTheLast() {
        List<Node> two = children(root, 2);
        Iterator<Entity> walk = root.children().iterator();

        two.get(1).dispose();
        child(root, "late");

        assertThat(walk).toIterable().containsExactly(two.get(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 300})
    void aWalkKeepsItsPlaceWhileMostChildrenLeave(int count) {
        Node parent = child(root, "parent");
        List<Node> all = children(parent, count);
        Iterator<Entity> walk = parent.children().iterator();
        walk.next();

        all.subList(0, count - 4).forEach(Entity::dispose);
        root.addChild(all.get(count - 3));
        all.get(count - 2).detach();

        assertThat(walk).toIterable().containsExactly(all.get(count - 4), all.get(count - 1));
    }

    @Test
    void aWalkEndsWhenItsBodyDisposesTheParent() {
        Node parent = child(root, "parent");
        children(parent, 3);

        assertThat(parent.children().stream().map(child -> {
                    parent.dispose();
                    return child.toString();
                }))
                .containsExactly("n0");
    }

    @Test
    void aWalkOfComponentsSkipsWhatHasLeftAndMissesWhatHasJoined() {
        Node unit = child(root, "unit");
        Bag disposed = unit.addComponent(Bag.class, "disposed");
        Buff moved = unit.addComponent(Buff.class, "moved");
        Gear demoted = unit.addComponent(Gear.class, "demoted");
        Node stays = unit.addComponent(Node.class, "stays");
        Iterator<Entity> walk = unit.components().iterator();

        disposed.dispose();
        root.addComponent(moved);
        unit.addChild(demoted);
        unit.addComponent(Wolf.class);

        assertThat(walk).toIterable().containsExactly(stays);
    }

    @Test
    void anIteratorKeepsTheContract() {
        Node only = child(root, "only");
        Iterator<Entity> walk = root.children().iterator();

        assertThat(walk.hasNext() && walk.hasNext()).isTrue();
        assertThat(walk.next()).isSameAs(only);
        assertThat(walk.hasNext()).isFalse();
        assertThatThrownBy(walk::next).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void theOrderOfChildrenSurvivesAnyChurnWithWalksLeftUnfinished() {
        var random = new Random(2);
        var expected = new ArrayList<Entity>();
        for (int step = 0; step < 1500; step++) {
            boolean growing = step / 250 % 2 == 0;
            if (expected.isEmpty() || random.nextInt(10) < (growing ? 8 : 1)) {
                expected.add(root.addChild(Wolf.class));
            } else {
                expected.remove(random.nextInt(expected.size())).dispose();
            }
            if (step % 37 == 0) {
                assertThat(root.children().stream().findFirst())
                        .isEqualTo(expected.stream().findFirst());
                assertThat(root.children().stream().toList()).isEqualTo(expected);
                assertThat(world.instances(Wolf.class).stream().toList()).isEqualTo(expected);
            }
            assertThat(root.children().size()).isEqualTo(expected.size());
        }
    }

    @Test
    void aViewPrintsItsFirstTwenty() {
        children(root, 20);
        assertThat(root.children().toString()).startsWith("[n0, n1, ").endsWith(", n19]");

        child(root, "more");
        assertThat(root.children().toString()).endsWith(", n19, ...]");
    }
}
