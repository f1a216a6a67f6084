package et.demo.arena.rules;

import et.demo.arena.Bot;
import et.demo.arena.Frozen;
import et.demo.move.Walk;
import et.demo.unit.Unit;
import et.system.AwakeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;

@ObjectSystem
final class FrozenSystem implements AwakeSystem<Frozen>, DestroySystem<Frozen> {
    @Override
    public void awake(Frozen self) {
        Unit unit = self.parent(Unit.class);
        unit.requireComponent(Bot.class).setEnabled(false); // Out of the Update queue, it costs nothing.
        unit.removeComponent(Walk.class);
    }

    @Override
    public void destroy(Frozen self) {
        Unit unit = self.parent(Unit.class);
        if (!unit.isDisposed()) {
            unit.requireComponent(Bot.class).setEnabled(true);
            Wander.setOut(unit);
        }
    }
}
