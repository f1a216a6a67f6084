package et.demo.aoi;

import et.demo.unit.Unit;
import et.system.AwakeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;

@ObjectSystem
final class SightSystem implements AwakeSystem<Sight>, DestroySystem<Sight> {
    @Override
    public void awake(Sight self) {
        self.moveTo(Cell.at(self.parent(Unit.class).position()));
    }

    @Override
    public void destroy(Sight self) {
        if (!self.scene().isDisposed()) { // When the whole map goes, nobody is left to tell.
            self.moveTo(null);
        }
    }
}
