package et.demo.arena.rules;

import et.core.Scene;
import et.demo.arena.Arena;
import et.demo.move.Arrived;
import et.demo.move.Walk;
import et.demo.unit.MapScene;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import et.event.AEvent;
import et.event.Event;
import java.util.List;

@Event(MapScene.class)
final class Wander extends AEvent<Arrived> {
    private static final double REACH_METRES = 30;
    private static final double METRES_A_SECOND = 4;

    @Override
    protected void run(Scene scene, Arrived arrived) {
        setOut(arrived.unit());
    }

    static void setOut(Unit unit) {
        Position goal = Arena.around(unit).pointNear(unit.position(), REACH_METRES);
        unit.addComponent(Walk.class, List.of(goal), METRES_A_SECOND);
    }
}
