package et.demo.move;

import static org.assertj.core.api.Assertions.assertThat;

import et.demo.WithMap;
import et.demo.unit.ChangePosition;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import et.event.EventSystem;
import java.util.List;
import org.junit.jupiter.api.Test;

class WalkTest extends WithMap {
    private final Unit unit = unitAt(0, 0);

    WalkTest() {
        super("et.demo.move");
    }

    @Test
    void aUnitWalksAtItsSpeed() {
        unit.addComponent(Walk.class, List.of(new Position(0, 64)), 10.0);

        test.advance(2000);

        assertThat(unit.position().distanceTo(new Position(0, 20))).isLessThan(1e-9);
        assertThat(test.events(Arrived.class)).isEmpty();
    }

    @Test
    void aUnitTouchesEachCornerArrivesOnceAndStops() {
        unit.addComponent(Walk.class, List.of(new Position(3, 0), new Position(3, 2)), 20.0);

        test.advance(5000);

        assertThat(test.events(ChangePosition.class))
                .extracting(ChangePosition::from)
                .containsExactly(new Position(0, 0), new Position(2, 0), new Position(3, 0));
        assertThat(unit.position()).isEqualTo(new Position(3, 2));
        assertThat(test.events(Arrived.class)).containsExactly(new Arrived(unit));
        assertThat(armedTimers()).isZero();
    }

    @Test
    void aUnitCanSetOffAgainAsItArrives() {
        EventSystem.of(map)
                .on(Arrived.class)
                .once()
                .subscribe(arrived -> unit.addComponent(Walk.class, List.of(new Position(5, 0)), 10.0));
        unit.addComponent(Walk.class, List.of(), 10.0);

        test.advanceUntil(() -> test.events(Arrived.class).size() == 2, 1000);

        assertThat(unit.position()).isEqualTo(new Position(5, 0));
    }

    @Test
    void removingTheWalkStopsTheUnitWhereItIs() {
        unit.addComponent(Walk.class, List.of(new Position(64, 0)), 10.0);
        test.advance(100);

        unit.removeComponent(Walk.class);

        test.advance(10_000);
        assertThat(unit.position()).isEqualTo(new Position(1, 0));
        assertThat(test.events(Arrived.class)).isEmpty();
    }
}
