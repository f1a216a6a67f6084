package et.demo.arena.rules;

import et.core.Scene;
import et.demo.aoi.LeftSight;
import et.demo.arena.Bot;
import et.demo.unit.MapScene;
import et.event.AEvent;
import et.event.Event;

@Event(MapScene.class)
final class LoseFoe extends AEvent<LeftSight> {
    @Override
    protected void run(Scene scene, LeftSight sight) {
        sight.watcher().requireComponent(Bot.class).lose(sight.unit());
        if (!sight.unit().isDisposed()) {
            sight.unit().requireComponent(Bot.class).lose(sight.watcher());
        }
    }
}
