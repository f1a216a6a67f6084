package et.event;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.ManualClock;
import et.core.Scene;
import et.core.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/**
 * A world whose handlers log their names, and which fails the test on a failure that it has not looked at.
 *
 * <p>It is no {@code TestWorld}, because recording every event would keep publishes off the tuned path.
 */
abstract class EventFixture {
    record Ping() {}

    record Pong() {}

    record Cast(int eventType, int childType, long subjectId) implements Routed {}

    static class MapScene extends Scene {}

    static class ClientScene extends Scene {}

    static class Unit extends Entity {}

    /** Logs its simple name, and then does what {@link #when} has asked of it. */
    abstract static class Scripted<E> extends AEvent<E> {
        @Override
        protected void run(Scene scene, E event) {
            scene.world().singleton(EventFixture.class).ran(getClass(), event);
        }
    }

    /** As {@link Scripted}, and returns a stage that the test completes through {@link #stages}. */
    abstract static class ScriptedAsync<E> extends AAsyncEvent<E> {
        @Override
        protected CompletionStage<?> run(Scene scene, E event) {
            EventFixture test = scene.world().singleton(EventFixture.class);
            test.ran(getClass(), event);
            var stage = new CompletableFuture<Void>();
            test.stages.add(stage);
            return stage;
        }
    }

    final List<String> log = new ArrayList<>();
    final List<CompletableFuture<Void>> stages = new ArrayList<>();
    final ManualClock clock = new ManualClock(0);
    final RuntimeException boom = new RuntimeException("boom");

    /** An executor's queue: pass {@code tasks::add}, and call {@link #runTasks}. */
    final Queue<Runnable> tasks = new ArrayDeque<>();

    World world;
    EventSystem events;
    Scene root;

    private final List<Failure> failures = new ArrayList<>();
    private final Map<Class<?>, Consumer<Object>> scripts = new HashMap<>();

    Et.Builder builder(Class<?>... handlers) {
        return Et.builder()
                .register(handlers)
                .singleton(EventFixture.class, this)
                .clock(clock)
                .onFailure(failures::add);
    }

    void start(Class<?>... handlers) {
        start(builder(handlers));
    }

    /** Closes the previous world, if any. */
    void start(Et.Builder builder) {
        closeWorld();
        world = builder.start();
        events = EventSystem.of(world);
        root = world.root();
    }

    @AfterEach
    void closeWorld() {
        if (world != null) {
            world.close();
        }
        assertThat(failures).as("unexpected failures").isEmpty();
    }

    void when(Class<?> handler, Consumer<Object> script) {
        scripts.put(handler, script);
    }

    void publish(Object event) {
        events.publish(root, event);
    }

    /** What one publish adds to an emptied log. */
    List<String> heard(Scene scene, Object event) {
        log.clear();
        events.publish(scene, event);
        return List.copyOf(log);
    }

    List<String> heard(Object event) {
        return heard(root, event);
    }

    Consumer<Object> logs(String name) {
        return event -> log.add(name);
    }

    Consumer<Object> fails() {
        return event -> {
            throw boom;
        };
    }

    void advance(long millis) {
        clock.advance(millis);
        world.tick();
    }

    void runTasks() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    List<Failure> takeFailures() {
        List<Failure> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }

    Failure takeFailure() {
        List<Failure> taken = takeFailures();
        assertThat(taken).hasSize(1);
        return taken.get(0);
    }

    private void ran(Class<?> handler, Object event) {
        log.add(handler.getSimpleName());
        scripts.getOrDefault(handler, ignored -> {}).accept(event);
    }
}
