package et.singleton;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InstancesTest {
    private final World world = Et.builder().start();

    static class Unit extends Entity {}

    static final class Boss extends Unit {}

    @AfterEach
    void closeWorld() {
        world.close();
    }

    private List<Unit> units(int count) {
        return Stream.generate(() -> world.root().addChild(Unit.class))
                .limit(count)
                .toList();
    }

    @Test
    void itHoldsChildrenComponentsAndSubclassesWhetherMadeBeforeOrAfterTheView() {
        Unit child = world.root().addChild(Unit.class);
        var view = world.instances(Unit.class);
        Boss component = child.addComponent(Boss.class);

        assertThat(view).containsExactlyInAnyOrder(child, component);
        assertThat(view.size()).isEqualTo(2);
        assertThat(world.instances(Boss.class).stream()).containsExactly(component);
    }

    @Test
    void aFirstViewKnowsWhatHappenedBeforeIt() {
        List<Unit> units = units(4);
        units.get(1).dispose();
        units.get(0).setEnabled(false);
        units.get(0).setEnabled(true);
        Boss asleep = new Boss();
        asleep.setEnabled(false);
        world.root().addChild(asleep);

        assertThat(world.instances(Unit.class)).containsExactly(units.get(2), units.get(3), units.get(0));
    }

    @Test
    void disablingTakesThatEntityAloneOutAndEnablingJoinsItAnew() {
        List<Unit> units = units(2);
        Unit child = units.get(0).addChild(Unit.class);
        var view = world.instances(Unit.class);

        units.get(0).setEnabled(false);
        assertThat(view).containsExactly(units.get(1), child);
        assertThat(view.size()).isEqualTo(2);

        units.get(0).setEnabled(true);
        assertThat(view).containsExactly(units.get(1), child, units.get(0));
    }

    @Test
    void aViewFirstAskedForLateHasTheSameOrder() {
        List<Unit> units = units(3);
        units.get(0).setEnabled(false);
        units.get(0).setEnabled(true);
        units.get(1).setEnabled(false);

        assertThat(world.instances(Unit.class)).containsExactly(units.get(2), units.get(0));
    }

    @Test
    void aDetachedEntityIsLeftOutUntilItIsBack() {
        Unit unit = units(1).get(0);

        unit.detach();
        assertThat(world.instances(Unit.class)).isEmpty();
        world.root().addChild(unit);
        assertThat(world.instances(Unit.class)).containsExactly(unit);
    }

    @Test
    void nestedWalksSkipWhatIsDisposedMeanwhile() {
        List<Unit> units = units(5);
        var visited = new ArrayList<Unit>();

        for (Unit outer : world.instances(Unit.class)) {
            for (Unit inner : world.instances(Unit.class)) {
                if (inner == units.get(1)) {
                    units.get(3).dispose();
                }
            }
            visited.add(outer);
        }

        assertThat(visited).containsExactly(units.get(0), units.get(1), units.get(2), units.get(4));
    }

    @Test
    void aWalkMissesThoseWhoJoinDuringItWhateverTheirClass() {
        var before = new ArrayList<Unit>(units(40));
        before.add(world.root().addChild(Boss.class));
        var visited = new ArrayList<Unit>();

        for (Unit unit : world.instances(Unit.class)) {
            visited.add(unit);
            unit.dispose();
            world.root().addChild(Unit.class);
            world.root().addChild(Boss.class);
        }

        assertThat(visited).containsExactlyInAnyOrderElementsOf(before);
    }
}
