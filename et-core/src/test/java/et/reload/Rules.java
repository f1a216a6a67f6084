package et.reload;

import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AAsyncEvent;
import et.event.AEvent;
import et.event.AInvokeFunction;
import et.event.Event;
import et.event.EventSystem;
import et.event.Invoke;
import et.reactive.EntityMatcher;
import et.reactive.Group;
import et.reactive.ReactiveSystem;
import et.reactive.Trigger;
import et.system.AwakeSystem1;
import et.system.DestroySystem;
import et.system.InitializeSystem;
import et.system.LateUpdateSystem;
import et.system.LoadSystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.ATimer;
import et.timer.CoroutineLock;
import et.timer.TimerComponent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Touches every table and cache in which a world could keep reloaded code. */
final class Rules {
    private Rules() {}

    interface Marker {}

    record Question() {}

    @Event
    static class OnHit extends AEvent<Hit> {
        @Override
        protected void run(Scene scene, Hit hit) {
            EventSystem.of(scene).invoke(0, new Question(), Question.class);
            scene.world().instances(Marker.class).size();
            scene.world().singleton(Journal.class).add("hit");
        }
    }

    @Event
    static class OnText extends AEvent<String> {
        @Override
        protected void run(Scene scene, String text) {
            World world = scene.world();
            switch (text) {
                case "linger" ->
                    TimerComponent.of(scene)
                            .after(
                                    1000,
                                    null,
                                    () -> world.singleton(Journal.class).add("old lambda"));
                case "fail" -> throw new Trouble();
                default -> {
                    EventSystem.of(scene).on(Integer.class).once().subscribe(number -> {});
                    scene.publish(1);
                    TimerComponent timers = TimerComponent.of(scene);
                    timers.remove(timers.after(1_000_000, null, () -> {}));
                    timers.after(1, scene, () -> {});
                    world.execute(() -> {});
                    scene.await(world.submit(() -> 1)).thenRun(() -> {});
                    CoroutineLock.of(scene)
                            .run(1L, scene, Duration.ofSeconds(1), () -> CompletableFuture.completedFuture(1));
                }
            }
        }
    }

    @Event
    static class OnHitLater extends AAsyncEvent<Hit> {
        @Override
        protected CompletionStage<?> run(Scene scene, Hit hit) {
            return TimerComponent.of(scene).waitFrameAsync(null).thenRun(() -> {});
        }
    }

    @Invoke
    static class Answer extends AInvokeFunction<Question, Question> {
        @Override
        protected Question handle(Question question) {
            return question;
        }
    }

    @Invoke(Versions.TIMER)
    static class Tick extends ATimer<Unit> {
        @Override
        protected void run(Unit unit) {
            unit.publish(EventSystem.of(unit).acquire(Hit.class));
        }
    }

    @ObjectSystem
    static class Units implements UpdateSystem<Unit>, LateUpdateSystem<Unit>, LoadSystem<Unit> {
        @Override
        public void update(Unit self) {
            self.addComponent(Buff.class, 1);
        }

        @Override
        public void lateUpdate(Unit self) {
            self.removeComponent(Buff.class);
        }

        @Override
        public void load(Unit self) {}
    }

    @ObjectSystem
    static class Buffs implements AwakeSystem1<Buff, Integer>, DestroySystem<Buff> {
        @Override
        public void awake(Buff self, Integer strength) {}

        @Override
        public void destroy(Buff self) {}
    }

    @WorldSystem
    static class Reaction extends ReactiveSystem implements InitializeSystem {
        Reaction(EventSystem events, TimerComponent timers, Journal journal) {
            events.subscribe(Hit.class, hit -> {});
            events.subscribe(Question.class, question -> {});
            timers.every(10, null, () -> {});
        }

        @Override
        public void initialize(World world) {
            Group.of(world, EntityMatcher.allOf(Buff.class)).onAdded((entity, component) -> {});
            EventSystem.of(world).onUnhandled(event -> {});
        }

        @Override
        protected List<Trigger> triggers() {
            return List.of(EntityMatcher.allOf(Buff.class).added());
        }

        @Override
        protected void execute(List<Entity> entities) {}
    }

    @SuppressWarnings("serial")
    static class Trouble extends RuntimeException {
        Trouble() {
            super("thrown on purpose", null, false, false);
        }
    }
}
