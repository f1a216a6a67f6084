package et.demo.arena.rules;

import et.core.Scene;
import et.demo.aoi.Sight;
import et.demo.arena.Arena;
import et.demo.arena.Bot;
import et.demo.arena.Spawn;
import et.demo.poison.Health;
import et.demo.unit.MapScene;
import et.demo.unit.Unit;
import et.event.AEvent;
import et.event.Event;

@Event(MapScene.class)
final class SpawnBot extends AEvent<Spawn> {
    @Override
    protected void run(Scene scene, Spawn spawn) {
        Unit unit = scene.addChild(Unit.class, spawn.name(), Arena.around(scene).anyPoint());
        unit.addComponent(Health.class, Bot.HIT_POINTS);
        unit.addComponent(Bot.class);
        unit.addComponent(Sight.class); // Last, since it meets the neighbours at once.
    }
}
