package et.demo;

import et.demo.unit.MapScene;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import et.testing.TestWorld;
import et.timer.TimerComponent;
import org.junit.jupiter.api.AfterEach;

/** A test world with a map, on the units and some more packages. */
public abstract class WithMap {
    protected final TestWorld test;
    protected final MapScene map;

    protected WithMap(String... packages) {
        test = TestWorld.start(builder -> builder.scan("et.demo.unit").scan(packages));
        map = test.root().addChild(MapScene.class);
    }

    protected Unit unitAt(double x, double y) {
        return map.addChild(Unit.class, "unit", new Position(x, y));
    }

    protected int armedTimers() {
        return TimerComponent.of(map).pending();
    }

    @AfterEach
    protected void closeWorld() {
        test.close();
    }
}
