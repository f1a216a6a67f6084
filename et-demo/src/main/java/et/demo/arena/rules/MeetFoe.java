package et.demo.arena.rules;

import et.core.Scene;
import et.demo.aoi.EnteredSight;
import et.demo.arena.Bot;
import et.demo.unit.MapScene;
import et.event.AEvent;
import et.event.Event;

@Event(MapScene.class)
final class MeetFoe extends AEvent<EnteredSight> {
    @Override
    protected void run(Scene scene, EnteredSight sight) {
        sight.watcher().requireComponent(Bot.class).meet(sight.unit());
        sight.unit().requireComponent(Bot.class).meet(sight.watcher());
    }
}
