package et.demo.view;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.Failure;
import et.demo.WithMap;
import et.demo.unit.ChangePosition;
import et.demo.unit.ClientScene;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import org.junit.jupiter.api.Test;

class ViewTest extends WithMap {
    private final ClientScene client = test.root().addChild(ClientScene.class);
    private final Unit unit = unitAt(0, 0);
    private final View view = unit.addComponent(View.class);

    ViewTest() {
        super("et.demo.view");
    }

    @Test
    void onTheClientEachMoveIsDrawn() {
        client.addChild(unit);

        unit.moveTo(new Position(1, 2));
        unit.moveTo(new Position(3, 4));

        assertThat(view.drawnAt()).isEqualTo(new Position(3, 4));
        assertThat(view.redraws()).isEqualTo(2);
    }

    @Test
    void onTheServerTheSameEventDrawsNothing() {
        unit.moveTo(new Position(1, 2));

        assertThat(test.events(ChangePosition.class)).hasSize(1);
        assertThat(view.redraws()).isZero();
    }

    @Test
    void aClientUnitWithoutAViewIsAFailure() {
        client.addChild(unit).removeComponent(View.class);

        Failure failure = test.expectFailure(IllegalStateException.class, () -> unit.moveTo(new Position(1, 2)));

        assertThat(failure.handler()).endsWith("SyncView");
    }
}
