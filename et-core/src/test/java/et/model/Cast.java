package et.model;

import static et.model.Stage.NONE;

import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AAsyncEvent;
import et.event.AEvent;
import et.event.AInvokeHandler;
import et.event.Event;
import et.event.Invoke;
import et.model.Stage.Code;
import et.model.Stage.Hit;
import et.model.Stage.Ping;
import et.model.Stage.Signal;
import et.reactive.EntityMatcher;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.scan.Catalog;
import et.system.AddComponentSystem;
import et.system.AwakeSystem;
import et.system.BeforeDestroySystem;
import et.system.CleanupSystem;
import et.system.DeserializeSystem;
import et.system.DestroySystem;
import et.system.DisableSystem;
import et.system.EnableSystem;
import et.system.ExecuteSystem;
import et.system.InitializeSystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.TearDownSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.ATimer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** The entities, systems and handlers of the real world. Each only tells the player that it ran. */
final class Cast {
    static final int TIMER = 1;
    static final int TIMER_OF_FIRST_CODE = 2;

    static final EntityMatcher BUFFED = EntityMatcher.allOf(Buff.class);

    static final Map<Code, Catalog> CATALOGS = Map.of(
            Code.FIRST, commonAnd(Buffs.class, EarlyHit.class, FirstTimer.class),
            Code.SECOND, commonAnd(EarlyBuffs.class, Arenas.class, LateHit.class),
            Code.BROKEN, commonAnd(Buffs.class, FirstTimer.class, NoHandler.class));

    private Cast() {}

    private static Catalog commonAnd(Class<?>... own) {
        Stream<Class<?>> common = Stream.of(
                Lifecycle.class,
                Units.class,
                Census.class,
                Director.class,
                Reaction.class,
                Invoked.class,
                AnyInMaps.class,
                KeyedHit.class,
                CommonTimer.class);
        return Catalog.of(Stream.concat(common, Stream.of(own)).toArray(Class<?>[]::new));
    }

    static final class Unit extends Entity {}

    static final class Buff extends Entity {}

    static class MapScene extends Scene {}

    static final class Arena extends MapScene {}

    @ObjectSystem
    record Lifecycle(RealStage stage)
            implements AwakeSystem<Entity>,
                    DeserializeSystem<Entity>,
                    AddComponentSystem<Entity>,
                    EnableSystem<Entity>,
                    DisableSystem<Entity>,
                    BeforeDestroySystem<Entity>,
                    DestroySystem<Entity> {
        @Override
        public void awake(Entity self) {
            stage.called(Hook.AWAKE, "Lifecycle", self);
        }

        @Override
        public void deserialize(Entity self) {
            stage.called(Hook.DESERIALIZE, "Lifecycle", self);
        }

        @Override
        public void componentAdded(Entity self, Entity component) {
            stage.called(Hook.COMPONENT_ADDED, "e" + stage.numberOf(component), self);
        }

        @Override
        public void enable(Entity self) {
            stage.called(Hook.ENABLE, "Lifecycle", self);
        }

        @Override
        public void disable(Entity self) {
            stage.called(Hook.DISABLE, "Lifecycle", self);
        }

        @Override
        public void beforeDestroy(Entity self) {
            stage.called(Hook.BEFORE_DESTROY, "Lifecycle", self);
        }

        @Override
        public void destroy(Entity self) {
            stage.called(Hook.DESTROY, "Lifecycle", self);
        }
    }

    abstract static class Queued<T extends Entity> implements UpdateSystem<T>, LateUpdateSystem<T>, LoadSystem<T> {
        final RealStage stage;

        Queued(RealStage stage) {
            this.stage = stage;
        }

        @Override
        public void update(T self) {
            stage.called(Hook.UPDATE, getClass().getSimpleName(), self);
        }

        @Override
        public void lateUpdate(T self) {
            stage.called(Hook.LATE_UPDATE, getClass().getSimpleName(), self);
        }

        @Override
        public void load(T self) {
            stage.called(Hook.LOAD, getClass().getSimpleName(), self);
        }
    }

    /** Gives units a second Awake and Destroy, to see what becomes of those when the first goes wrong. */
    @ObjectSystem
    static final class Units extends Queued<Unit> implements AwakeSystem<Unit>, DestroySystem<Unit> {
        Units(RealStage stage) {
            super(stage);
        }

        @Override
        public void awake(Unit self) {
            stage.called(Hook.AWAKE, "Units", self);
        }

        @Override
        public void destroy(Unit self) {
            stage.called(Hook.DESTROY, "Units", self);
        }
    }

    @ObjectSystem(order = 1)
    static final class Buffs extends Queued<Buff> {
        Buffs(RealStage stage) {
            super(stage);
        }
    }

    @ObjectSystem(order = -1)
    static final class EarlyBuffs extends Queued<Buff> {
        EarlyBuffs(RealStage stage) {
            super(stage);
        }
    }

    @ObjectSystem
    static final class Arenas extends Queued<Arena> {
        Arenas(RealStage stage) {
            super(stage);
        }
    }

    @ObjectSystem(order = 2)
    record Census(RealStage stage) implements UpdateSystem<Entity> {
        @Override
        public void update(Entity self) {
            stage.player.counted(stage.numberOf(self));
        }
    }

    @WorldSystem
    record Director(RealStage stage) implements InitializeSystem, ExecuteSystem, CleanupSystem, TearDownSystem {
        @Override
        public void initialize(World world) {
            stage.player.called(Hook.INITIALIZE, "", NONE);
        }

        @Override
        public void execute(World world) {
            stage.player.called(Hook.EXECUTE, "", NONE);
        }

        @Override
        public void cleanup(World world) {
            stage.player.called(Hook.CLEANUP, "", NONE);
        }

        @Override
        public void tearDown(World world) {
            stage.player.called(Hook.TEAR_DOWN, "", NONE);
        }
    }

    @WorldSystem
    static final class Reaction extends ReactiveSystem {
        private final RealStage stage;

        Reaction(RealStage stage) {
            this.stage = stage;
        }

        @Override
        protected List<Trigger> triggers() {
            return List.of(BUFFED.addedOrRemoved());
        }

        @Override
        protected void execute(List<Entity> batch) {
            stage.player.called(
                    Hook.REACT, "" + batch.stream().map(stage::numberOf).toList(), NONE);
        }
    }

    @Invoke
    static final class Invoked extends AInvokeHandler<Ping> {
        private final RealStage stage;

        Invoked(RealStage stage) {
            this.stage = stage;
        }

        @Override
        protected void handle(Ping ping) {
            stage.player.called(Hook.INVOKE, "" + ping.serial(), NONE);
        }
    }

    abstract static class Handler<E> extends AEvent<E> {
        private final RealStage stage;

        Handler(RealStage stage) {
            this.stage = stage;
        }

        @Override
        protected void run(Scene scene, E event) {
            stage.called(Hook.HANDLER, getClass().getSimpleName() + " " + event, scene);
        }
    }

    @Event(MapScene.class)
    static final class AnyInMaps extends Handler<Signal> {
        AnyInMaps(RealStage stage) {
            super(stage);
        }
    }

    @Event(eventType = 1)
    static final class KeyedHit extends AAsyncEvent<Hit> {
        private final RealStage stage;

        KeyedHit(RealStage stage) {
            this.stage = stage;
        }

        @Override
        protected CompletionStage<?> run(Scene scene, Hit hit) {
            stage.called(Hook.HANDLER, "KeyedHit " + hit, scene);
            return CompletableFuture.completedFuture(null);
        }
    }

    @Event(order = -1)
    static final class EarlyHit extends Handler<Hit> {
        EarlyHit(RealStage stage) {
            super(stage);
        }
    }

    @Event(value = Arena.class, order = 1)
    static final class LateHit extends Handler<Hit> {
        LateHit(RealStage stage) {
            super(stage);
        }
    }

    @Event
    static final class NoHandler {}

    /** A timer's argument is its owner if it has one, and else its name. */
    @Invoke(TIMER)
    static class CommonTimer extends ATimer<Object> {
        private final RealStage stage;

        CommonTimer(RealStage stage) {
            this.stage = stage;
        }

        @Override
        protected void run(Object args) {
            if (args instanceof Entity owner) {
                stage.called(Hook.TIMER, "of", owner);
            } else {
                stage.player.called(Hook.TIMER, args.toString(), NONE);
            }
        }
    }

    @Invoke(TIMER_OF_FIRST_CODE)
    static final class FirstTimer extends CommonTimer {
        FirstTimer(RealStage stage) {
            super(stage);
        }
    }
}
