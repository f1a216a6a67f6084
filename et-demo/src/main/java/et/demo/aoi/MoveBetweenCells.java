package et.demo.aoi;

import et.core.Scene;
import et.demo.unit.ChangePosition;
import et.demo.unit.MapScene;
import et.event.AEvent;
import et.event.Event;

@Event(MapScene.class)
final class MoveBetweenCells extends AEvent<ChangePosition> {
    @Override
    protected void run(Scene scene, ChangePosition change) {
        Sight sight = change.unit().getComponent(Sight.class);
        if (sight != null) {
            sight.moveTo(Cell.at(change.unit().position()));
        }
    }
}
