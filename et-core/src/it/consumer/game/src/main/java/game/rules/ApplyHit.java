package game.rules;

import et.core.FriendOf;
import et.core.Scene;
import et.event.AEvent;
import et.event.Event;

@Event
@FriendOf(Unit.class)
final class ApplyHit extends AEvent<Hit> {
    @Override
    protected void run(Scene scene, Hit hit) {
        hit.target().hp -= hit.damage();
    }
}
