package et.demo.reload.rules;

import et.core.Scene;
import et.demo.reload.Blow;
import et.event.AEvent;
import et.event.Event;

/** Compiles, but cannot be constructed. */
@Event
final class DamageRule extends AEvent<Blow> {
    private final int factor = Integer.parseInt("two");

    @Override
    protected void run(Scene scene, Blow blow) {
        blow.target().hurt(factor * blow.force());
    }
}
