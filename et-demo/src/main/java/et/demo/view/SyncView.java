package et.demo.view;

import et.core.Scene;
import et.demo.unit.ChangePosition;
import et.demo.unit.ClientScene;
import et.event.AEvent;
import et.event.Event;

@Event(ClientScene.class)
final class SyncView extends AEvent<ChangePosition> {
    @Override
    protected void run(Scene scene, ChangePosition change) {
        change.unit().requireComponent(View.class).drawAt(change.unit().position());
    }
}
