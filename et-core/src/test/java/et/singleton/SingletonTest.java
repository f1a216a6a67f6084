package et.singleton;

import static et.support.Threads.thrownElsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Failure;
import et.core.World;
import et.core.WorldSingleton;
import et.event.EventSystem;
import et.scan.ConfigurationException;
import et.system.InitializeSystem;
import et.system.WorldSystem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SingletonTest {
    private final World world = Et.builder().start();

    static class Base {
        private long seed;
    }

    @WorldSingleton
    static final class Settings extends Base {
        static final int VERSION = 1;
        String map = "plain";
        transient int players;
    }

    static final class Plain {}

    static final class Frozen {
        int before;
        final List<String> names = new ArrayList<>();
    }

    record Server(World world, EventSystem events, Settings settings) {}

    @WorldSystem
    record NeedsSettings(Settings settings) implements InitializeSystem {
        @Override
        public void initialize(World world) {}
    }

    @WorldSystem
    record NeedsPlain(Plain plain) implements InitializeSystem {
        @Override
        public void initialize(World world) {}
    }

    static final class Flaky {
        Flaky(Settings settings) {
            if (settings.players == 0) {
                throw new ArithmeticException("nobody to share between");
            }
        }
    }

    static final class Closings implements AutoCloseable {
        final List<String> log = new ArrayList<>();

        @Override
        public void close() {
            log.add("given");
        }
    }

    @WorldSingleton
    record Database(Closings closings) implements AutoCloseable {
        @Override
        public void close() {
            closings.log.add("database");
        }
    }

    record Cache(Closings closings, Database database) implements AutoCloseable {
        @Override
        public void close() {
            closings.log.add("cache");
            throw new ArithmeticException();
        }
    }

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void eachWorldMakesItsOwnOneInstanceOnFirstUse() {
        Plain plain = world.singleton(Plain.class);

        assertThat(world.singleton(Plain.class)).isSameAs(plain);
        try (World other = Et.builder().start()) {
            assertThat(other.singleton(Plain.class)).isNotSameAs(plain);
        }
    }

    @Test
    void itsConstructorIsGivenTheWorldModulesAndOtherSingletons() {
        assertThat(world.singleton(Server.class))
                .isEqualTo(new Server(world, EventSystem.of(world), world.singleton(Settings.class)));
    }

    @Test
    void onlyAMarkedClassIsCreatedUnaskedForAConstructor() {
        assertThatThrownBy(() -> Et.builder().register(NeedsPlain.class).start())
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("NeedsPlain", "SingletonTest$Plain", "@WorldSingleton");

        var given = new Plain();
        try (World other = Et.builder()
                .register(NeedsPlain.class)
                .singleton(Plain.class, given)
                .start()) {
            assertThat(other.singleton(NeedsPlain.class).plain()).isSameAs(given);
        }
    }

    @Test
    void aConstructorThatThrowsLeavesNoInstanceBehind() {
        assertThatThrownBy(() -> world.singleton(Flaky.class)).hasMessageContainingAll("Flaky", "nobody to share");

        world.singleton(Settings.class).players = 1;

        assertThat(world.singleton(Flaky.class)).isNotNull();
    }

    @Test
    void assigningCopiesEveryFieldSoThatHeldReferencesStayGood() {
        Settings held = world.singleton(Settings.class);
        var loaded = new Settings();
        ((Base) loaded).seed = 42;
        loaded.map = null;
        loaded.players = 3;

        world.assignSingleton(loaded);

        assertThat(world.singleton(Settings.class)).isSameAs(held);
        assertThat(held).usingRecursiveComparison().isEqualTo(loaded);
        assertThat(((Base) held).seed).isEqualTo(42);
    }

    @Test
    void assigningBeforeFirstUseStillCopies() {
        var loaded = new Settings();
        loaded.map = "cave";

        world.assignSingleton(loaded);
        loaded.map = "changed later";

        assertThat(world.singleton(Settings.class).map).isEqualTo("cave");
    }

    @Test
    void assigningAClassWithAFinalFieldIsRefusedAndCopiesNothing() {
        Frozen held = world.singleton(Frozen.class);
        var loaded = new Frozen();
        loaded.before = 1;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.assignSingleton(loaded))
                .withMessageContainingAll("Frozen", "names", "final");
        assertThat(held.before).isZero();
    }

    @Test
    void aRemovedSingletonIsMadeAfreshOnItsNextUse() {
        Settings first = world.singleton(Settings.class);

        world.removeSingleton(Settings.class);
        world.removeSingleton(Settings.class);

        assertThat(world.singleton(Settings.class)).isNotSameAs(first);
    }

    @Test
    void oneThatWasInjectedCannotBeRemoved() {
        world.singleton(Server.class);
        assertThatIllegalStateException().isThrownBy(() -> world.removeSingleton(Settings.class));

        try (World other = Et.builder().register(NeedsSettings.class).start()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> other.removeSingleton(Settings.class))
                    .withMessageContainingAll("Settings", "assignSingleton");
            assertThat(other.singleton(Settings.class))
                    .isSameAs(other.singleton(NeedsSettings.class).settings());
        }
    }

    @Test
    void theWorldClosesThoseItCreatedLastFirstEvenIfOneThrows() {
        var closings = new Closings();
        var failures = new ArrayList<Failure>();
        World other = Et.builder()
                .singleton(Closings.class, closings)
                .onFailure(failures::add)
                .start();
        other.singleton(Cache.class);

        other.close();
        other.close();

        assertThat(closings.log).containsExactly("cache", "database");
        assertThat(failures).singleElement().extracting(Failure::cause).isInstanceOf(ArithmeticException.class);
    }

    @Test
    void removingOneThatTheWorldCreatedClosesItOnce() {
        var closings = new Closings();
        try (World other = Et.builder().singleton(Closings.class, closings).start()) {
            other.singleton(Database.class);
            other.removeSingleton(Database.class);
            assertThat(closings.log).containsExactly("database");
        }
        assertThat(closings.log).containsExactly("database");
    }

    @Test
    void aClosedWorldCreatesNoMore() {
        world.close();

        assertThatIllegalStateException().isThrownBy(() -> world.singleton(Plain.class));
    }

    @Test
    void badArgumentsAndOtherThreadsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> world.singleton(null));
        assertThatIllegalArgumentException().isThrownBy(() -> world.singleton(Runnable.class));
        assertThatIllegalArgumentException().isThrownBy(() -> world.assignSingleton(null));
        assertThatIllegalArgumentException().isThrownBy(() -> world.removeSingleton(null));

        List<Runnable> calls = List.of(
                () -> world.singleton(Plain.class),
                () -> world.assignSingleton(new Settings()),
                () -> world.removeSingleton(Plain.class));
        for (Runnable call : calls) {
            assertThat(thrownElsewhere(call)).isInstanceOf(IllegalStateException.class);
        }
    }
}
