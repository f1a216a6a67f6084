package et.entity;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.ManualClock;
import et.core.Scene;
import et.core.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** A world of {@link Node}s. A test fails if it leaves a failure unclaimed, or a reaction that never ran. */
public abstract class RecordedWorld {
    protected final Journal journal = new Journal();
    protected final ManualClock clock = new ManualClock(0);
    private final List<Failure> failures = new ArrayList<>();
    private final List<World> worlds = new ArrayList<>();
    protected final World world = start();
    protected final Scene root = world.root();

    /** Another world that shares the journal, with these systems too. */
    protected final World start(Class<?>... systems) {
        World started = Et.builder()
                .register(Node.Recorder.class)
                .register(systems)
                .singleton(Journal.class, journal)
                .clock(clock)
                .onFailure(failures::add)
                .start();
        worlds.add(started);
        return started;
    }

    protected static Node child(Entity parent, String name) {
        return parent.addChild(Node.class, name);
    }

    protected static List<Node> children(Entity parent, int count) {
        return IntStream.range(0, count).mapToObj(i -> child(parent, "n" + i)).toList();
    }

    protected static void explode() {
        throw new ArithmeticException("boom");
    }

    protected final List<Failure> takeFailures() {
        List<Failure> taken = List.copyOf(failures);
        failures.clear();
        return taken;
    }

    @AfterEach
    final void closeWorlds() {
        List<String> awaited = List.copyOf(journal.stillAwaited());
        worlds.forEach(World::close);
        assertThat(failures).isEmpty();
        assertThat(awaited).as("reactions that never ran").isEmpty();
    }
}
