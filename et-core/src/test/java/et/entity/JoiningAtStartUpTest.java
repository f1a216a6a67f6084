package et.entity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import et.Et;
import et.core.Entity;
import et.core.World;
import et.scan.ConfigurationException;
import et.system.ObjectSystem;
import et.system.TearDownSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A constructor adds a loaded entity, whose systems have not been made yet. */
class JoiningAtStartUpTest {
    static final class Loaded extends Entity {}

    interface Missing {}

    record Seen(List<Long> instanceIds) {}

    @WorldSystem
    static final class AddsLoaded implements TearDownSystem {
        AddsLoaded(World world) {
            world.root().addChild(new Loaded());
        }

        @Override
        public void tearDown(World world) {}
    }

    @ObjectSystem
    static final class Broken implements UpdateSystem<Loaded> {
        Broken(Missing missing) {}

        @Override
        public void update(Loaded self) {}
    }

    @ObjectSystem
    static final class Looks implements UpdateSystem<Loaded> {
        Looks(World world, Seen seen) {
            world.root().children().forEach(child -> seen.instanceIds().add(child.instanceId()));
        }

        @Override
        public void update(Loaded self) {}
    }

    @Test
    void aSystemThatCannotBeMadeIsStillNamed() {
        assertThatExceptionOfType(ConfigurationException.class)
                .isThrownBy(() ->
                        Et.builder().register(AddsLoaded.class, Broken.class).start())
                .withMessageContainingAll("Broken", "Missing");
    }

    @Test
    void aSystemsConstructorMeetsTheEntityInItsWorld() {
        var seen = new Seen(new ArrayList<>());

        Et.builder()
                .singleton(Seen.class, seen)
                .register(AddsLoaded.class, Looks.class)
                .start()
                .close();

        assertThat(seen.instanceIds()).hasSize(1).doesNotContain(0L);
    }
}
