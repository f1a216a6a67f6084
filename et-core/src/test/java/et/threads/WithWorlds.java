package et.threads;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.ManualClock;
import et.core.Scene;
import et.core.World;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Starts worlds whose callbacks a test can script. It closes them, and fails on a failure that no test took. */
abstract class WithWorlds {
    static final class Area extends Scene {}

    static final class Unit extends Entity {
        Runnable onUpdate = () -> {};
        Runnable onDestroy = () -> {};
    }

    static final class Bag extends Entity {}

    /** An event whose handler runs the action. */
    record Do(Runnable action) {}

    @Event
    static final class DoHandler extends AEvent<Do> {
        @Override
        protected void run(Scene scene, Do event) {
            event.action().run();
        }
    }

    @ObjectSystem
    static final class UnitSystem implements UpdateSystem<Unit>, DestroySystem<Unit> {
        @Override
        public void update(Unit self) {
            self.onUpdate.run();
        }

        @Override
        public void destroy(Unit self) {
            self.onDestroy.run();
        }
    }

    final ManualClock clock = new ManualClock(0);
    final List<String> log = Collections.synchronizedList(new ArrayList<>());
    final RuntimeException boom = new RuntimeException("boom");

    private final List<Failure> failures = Collections.synchronizedList(new ArrayList<>());
    private final List<World> worlds = new ArrayList<>();

    final Et.Builder builder(Class<?>... classes) {
        return Et.builder()
                .register(DoHandler.class, UnitSystem.class)
                .register(classes)
                .clock(clock)
                .onFailure(failures::add);
    }

    final World start(Class<?>... classes) {
        return closeLater(builder(classes).start());
    }

    final World spawn(String name, Class<?>... classes) {
        return closeLater(builder(classes).spawn(name, 1000));
    }

    final World closeLater(World world) {
        worlds.add(world);
        return world;
    }

    final Runnable note(String line) {
        return () -> log.add(line);
    }

    final Runnable explode() {
        return () -> {
            throw boom;
        };
    }

    final List<Failure> takeFailures() {
        List<Failure> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }

    static void post(World world, Runnable action) {
        EventSystem.of(world).post(world.root(), new Do(action));
    }

    static boolean tryPost(World world, Runnable action) {
        return EventSystem.of(world).tryPost(world.root(), new Do(action));
    }

    @AfterEach
    final void closeTheWorlds() {
        worlds.forEach(World::close);
        assertThat(failures).isEmpty();
    }
}
