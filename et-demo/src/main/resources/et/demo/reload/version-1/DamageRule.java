package et.demo.reload.rules;

import et.core.Scene;
import et.demo.reload.Blow;
import et.event.AEvent;
import et.event.Event;

/** Every blow lands in full. */
@Event
final class DamageRule extends AEvent<Blow> {
    @Override
    protected void run(Scene scene, Blow blow) {
        blow.target().hurt(blow.force());
    }
}
