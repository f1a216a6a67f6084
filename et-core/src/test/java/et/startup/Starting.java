package et.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import et.Et;
import et.core.Failure;
import et.core.Scene;
import et.core.World;
import et.entity.Journal;
import et.event.AEvent;
import et.scan.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** Starts worlds whose handlers write to one journal, and closes them after the test. */
abstract class Starting {
    final Journal journal = new Journal();
    private final List<World> worlds = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();

    /** Hears a published journal, and writes its own name in it. */
    abstract static class Signer extends AEvent<Journal> {
        @Override
        protected void run(Scene scene, Journal journal) {
            journal.note(getClass().getSimpleName());
        }
    }

    final Et.Builder builder(Class<?>... classes) {
        return Et.builder().register(classes).singleton(Journal.class, journal).onFailure(failures::add);
    }

    final World start(Class<?>... classes) {
        return start(builder(classes));
    }

    final World start(Et.Builder builder) {
        World world = builder.start();
        worlds.add(world);
        return world;
    }

    /** What the handlers write when the journal is published. */
    final List<String> signatures(World world) {
        journal.take();
        world.root().publish(journal);
        return journal.take();
    }

    final ConfigurationException refusal(Class<?>... classes) {
        return refusal(builder(classes));
    }

    final ConfigurationException refusal(Et.Builder builder) {
        return catchThrowableOfType(ConfigurationException.class, () -> start(builder));
    }

    @AfterEach
    final void closeWorlds() {
        worlds.forEach(World::close);
        assertThat(failures).isEmpty();
    }
}
