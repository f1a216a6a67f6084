package et.demo.aoi;

import static org.assertj.core.api.Assertions.assertThat;

import et.demo.WithMap;
import et.demo.unit.ChangePosition;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;

class SightTest extends WithMap {
    private final Unit guard;

    SightTest() {
        super("et.demo.aoi");
        map.addComponent(Grid.class);
        guard = sightedAt(5, 5);
    }

    @Test
    void aUnitSeesItsOwnCellAndTheEightAroundIt() {
        Unit beside = sightedAt(6, 6);
        Unit corner = sightedAt(-10, 19.9);
        sightedAt(-10.1, 5);
        sightedAt(5, 20);
        unitAt(5, 5);

        assertThat(neighboursOfGuard()).containsExactlyInAnyOrder(beside, corner);
    }

    @Test
    void aPasserByEntersOnceAndLeavesOnce() {
        Unit scout = sightedAt(-30, 5);

        for (int x = -30; x <= 40; x++) {
            scout.moveTo(new Position(x, 5));
        }

        assertThat(test.events(Object.class))
                .filteredOn(event -> !(event instanceof ChangePosition))
                .containsExactly(new EnteredSight(guard, scout), new LeftSight(guard, scout));
    }

    @Test
    void aUnitThatIsDisposedLeavesSight() {
        Unit scout = sightedAt(15, 5);

        scout.dispose();

        assertThat(test.events(LeftSight.class)).containsExactly(new LeftSight(guard, scout));
        assertThat(neighboursOfGuard()).isEmpty();
    }

    @Test
    void aUnitWithoutSightMovesUnseen() {
        unitAt(50, 50).moveTo(new Position(5, 5));

        assertThat(test.events(EnteredSight.class)).isEmpty();
    }

    @Test
    void nobodyIsToldWhenTheWholeMapGoes() {
        sightedAt(15, 5);

        map.dispose();

        assertThat(test.events(LeftSight.class)).isEmpty();
    }

    private Unit sightedAt(double x, double y) {
        Unit unit = unitAt(x, y);
        unit.addComponent(Sight.class);
        return unit;
    }

    private List<Unit> neighboursOfGuard() {
        return guard.requireComponent(Sight.class).neighbours();
    }
}
