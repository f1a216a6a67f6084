package et.soak.faults;

import et.core.Scene;
import et.core.World;
import et.demo.arena.Arena;
import et.demo.arena.Spawn;
import et.demo.poison.Died;
import et.event.AAsyncEvent;
import et.event.AEvent;
import et.event.Event;
import et.system.InitializeSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.TimerComponent;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Handlers that throw, with an exception class that is reloaded along with them and a new message each time. */
final class Faults {
    private Faults() {}

    static final class Planned extends RuntimeException {
        private static final long serialVersionUID = 1;

        Planned(World world) {
            super("Planned for frame " + world.frame());
        }
    }

    @Event(order = -1)
    static final class AtEveryDeath extends AEvent<Died> {
        @Override
        protected void run(Scene scene, Died died) {
            throw new Planned(scene.world());
        }
    }

    @Event
    static final class AtEveryRespawn extends AAsyncEvent<Spawn> {
        @Override
        protected CompletionStage<?> run(Scene scene, Spawn spawn) {
            return CompletableFuture.failedFuture(new Planned(scene.world()));
        }
    }

    @ObjectSystem
    static final class InEveryUpdate implements UpdateSystem<Arena> {
        @Override
        public void update(Arena self) {
            throw new Planned(self.world());
        }
    }

    /** Its timer must end with its generation of code, or each reload would add one. */
    @WorldSystem
    static final class OnATimer implements InitializeSystem {
        @Override
        public void initialize(World world) {
            TimerComponent.of(world).every(100, null, () -> {
                throw new Planned(world);
            });
        }
    }
}
