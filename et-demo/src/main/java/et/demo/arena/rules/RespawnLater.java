package et.demo.arena.rules;

import et.core.Scene;
import et.demo.arena.Bot;
import et.demo.arena.Spawn;
import et.demo.poison.Died;
import et.demo.unit.MapScene;
import et.event.AEvent;
import et.event.Event;
import et.timer.TimerComponent;

@Event(MapScene.class)
final class RespawnLater extends AEvent<Died> {
    @Override
    protected void run(Scene scene, Died died) {
        TimerComponent.of(scene)
                .publishAfter(Bot.RESPAWN_MILLIS, scene, new Spawn(died.unit().name()));
    }
}
