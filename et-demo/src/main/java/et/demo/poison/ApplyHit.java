package et.demo.poison;

import et.core.FriendOf;
import et.core.Scene;
import et.demo.unit.MapScene;
import et.event.AEvent;
import et.event.Event;

@Event(MapScene.class)
@FriendOf(Health.class)
final class ApplyHit extends AEvent<Hit> {
    @Override
    protected void run(Scene scene, Hit hit) {
        Health health = hit.target().getComponent(Health.class);
        if (health == null || health.points == 0) {
            return;
        }
        health.points = Math.max(0, health.points - hit.damage());
        if (health.points == 0) {
            scene.publish(new Died(hit.target()));
            hit.target().dispose();
        }
    }
}
