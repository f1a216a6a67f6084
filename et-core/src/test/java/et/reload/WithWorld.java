package et.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import et.core.World;
import et.event.EventSystem;
import et.scan.Catalog;
import et.testing.TestWorld;
import et.timer.TimerComponent;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;

/** A world that each test starts on the code it needs, and that must end without an unexpected failure. */
abstract class WithWorld {
    final Journal journal = new Journal();
    TestWorld test;
    World world;
    EventSystem events;
    TimerComponent timers;

    @AfterEach
    void closeWorld() {
        if (test != null) {
            test.close();
        }
    }

    void start(Class<?>... classes) {
        start(Catalog.of(classes));
    }

    void start(Catalog catalog) {
        test = TestWorld.start(builder -> builder.catalog(catalog).singleton(Journal.class, journal));
        world = test.world();
        events = EventSystem.of(world);
        timers = TimerComponent.of(world);
    }

    void reload(Class<?>... classes) {
        reload(Catalog.of(classes));
    }

    void reload(Catalog catalog) {
        CompletableFuture<Void> done = world.reload(catalog);
        assertThat(done).isDone();
        done.join();
    }

    /** Why the reload failed. */
    Throwable refusalOf(Catalog catalog) {
        Catalog before = world.catalog();
        Throwable refusal = refusalOf(world.reload(catalog));
        assertThat(world.catalog()).isSameAs(before);
        return refusal;
    }

    static Throwable refusalOf(CompletableFuture<Void> reload) {
        assertThat(reload).isCompletedExceptionally();
        return catchThrowable(reload::join).getCause();
    }

    Unit unit(String name) {
        Unit unit = world.root().addChild(Unit.class);
        unit.name = name;
        return unit;
    }

    List<String> answersToAHit() {
        journal.take();
        world.root().publish(new Hit());
        return journal.take();
    }
}
