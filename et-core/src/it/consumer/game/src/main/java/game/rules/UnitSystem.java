package game.rules;

import et.system.ObjectSystem;
import et.system.UpdateSystem;

@ObjectSystem
final class UnitSystem implements UpdateSystem<Unit> {
    @Override
    public void update(Unit self) {
        self.frames++;
    }
}
