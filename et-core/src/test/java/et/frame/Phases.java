package et.frame;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import et.event.Invoke;
import et.system.CleanupSystem;
import et.system.ExecuteSystem;
import et.system.LateUpdateSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.ATimer;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A world with one callback in each phase of the frame, all of which tell one listener. */
final class Phases implements AutoCloseable {
    enum Phase {
        TASK,
        POST,
        UPDATE,
        TIMER,
        LAMBDA,
        EXECUTE,
        LATE_UPDATE,
        CLEANUP
    }

    final World world;
    final Pawn pawn;
    Consumer<Phase> listener = phase -> {};

    Phases(Et.Builder builder) {
        world = builder.singleton(Phases.class, this)
                .register(PawnSystem.class, Driver.class, Tick.class, Receive.class)
                .start();
        pawn = world.root().addChild(Pawn.class);
        TimerComponent.of(world).newFrameTimer(0, pawn);
    }

    /** Runs a frame that has every phase. */
    void tick() {
        TimerComponent.of(world).after(0, null, () -> listener.accept(Phase.LAMBDA));
        world.execute(() -> listener.accept(Phase.TASK));
        EventSystem.of(world).post(world.root(), Phase.POST);
        world.tick();
    }

    /** Records the phases, and does something in one of them. */
    List<Phase> record(Phase when, Runnable action) {
        var seen = new ArrayList<Phase>();
        listener = phase -> {
            seen.add(phase);
            if (phase == when) {
                action.run();
            }
        };
        return seen;
    }

    @Override
    public void close() {
        world.close();
    }

    static final class Pawn extends Entity {}

    @ObjectSystem
    record PawnSystem(Phases phases) implements UpdateSystem<Pawn>, LateUpdateSystem<Pawn> {
        @Override
        public void update(Pawn self) {
            phases.listener.accept(Phase.UPDATE);
        }

        @Override
        public void lateUpdate(Pawn self) {
            phases.listener.accept(Phase.LATE_UPDATE);
        }
    }

    @WorldSystem
    record Driver(Phases phases) implements ExecuteSystem, CleanupSystem {
        @Override
        public void execute(World world) {
            phases.listener.accept(Phase.EXECUTE);
        }

        @Override
        public void cleanup(World world) {
            phases.listener.accept(Phase.CLEANUP);
        }
    }

    @Invoke
    static final class Tick extends ATimer<Pawn> {
        @Override
        protected void run(Pawn pawn) {
            pawn.world().singleton(Phases.class).listener.accept(Phase.TIMER);
        }
    }

    @Event
    static final class Receive extends AEvent<Phase> {
        @Override
        protected void run(Scene scene, Phase phase) {
            scene.world().singleton(Phases.class).listener.accept(phase);
        }
    }
}
