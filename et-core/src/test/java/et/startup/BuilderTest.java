package et.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.ManualClock;
import et.core.World;
import et.entity.Journal;
import et.event.Event;
import et.scan.ConfigurationException;
import et.startup.gamer.Neighbour;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BuilderTest extends Starting {
    @Event
    static final class Greeter extends Signer {
        Greeter(Journal journal) {
            journal.note("made on " + Thread.currentThread().getName());
        }
    }

    @Event
    static final class NoHandler {}

    @Test
    void startScansThePackagesAndGivesTheWorldToTheCaller() {
        try (World world = Et.start("et.startup.gamer")) {
            world.tick();

            assertThat(world.catalog().allTypes()).containsExactly(Neighbour.class);
        }
    }

    @Test
    void aWorldNeedsNoClassesAtAll() {
        World world = start(Et.builder().clock(new ManualClock(42)));

        assertThat(world.catalog().allTypes()).isEmpty();
        assertThat(world.now()).isEqualTo(42);
    }

    @Test
    void oneBuilderStartsSeveralWorldsAndLaterChangesLeaveTheEarlierAlone() {
        Et.Builder builder = builder();
        World first = start(builder);
        World second = start(builder.register(Greeter.class).singleton(String.class, "late"));

        assertThat(signatures(first)).isEmpty();
        assertThat(first.hasSingleton(String.class)).isFalse();
        assertThat(signatures(second)).containsExactly("Greeter");
    }

    @Test
    void spawnReturnsOnceTheConstructorsHaveRunOnTheNewThread() {
        try (World world = builder(Greeter.class).spawn("map-1", 1000)) {
            assertThat(journal.take()).containsExactly("made on map-1");
            assertThatIllegalStateException().isThrownBy(world::tick).withMessageContaining("\"map-1\"");
        }
    }

    @Test
    void spawnThrowsWhatStartUpThrew() {
        assertThatThrownBy(() -> builder(NoHandler.class).spawn("map-2", 30))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining("NoHandler");
    }

    @Test
    void aSecondSingletonOfOneTypeIsRefusedAndTheFirstStays() {
        Et.Builder builder = builder();

        assertThatIllegalStateException()
                .isThrownBy(() -> builder.singleton(Journal.class, new Journal()))
                .withMessageContaining("et.entity.Journal has been given already");
        assertThat(start(builder).singleton(Journal.class)).isSameAs(journal);
    }

    @Test
    @SuppressWarnings("unchecked")
    void aBadArgumentIsRefusedAtOnceByName() {
        Et.Builder builder = Et.builder();

        bad(() -> builder.scan("game", null), "One of the packages is null");
        bad(() -> builder.register(String.class, null), "One of the classes is null");
        bad(() -> builder.catalog(null), "catalog is null");
        bad(() -> builder.clock(null), "clock is null");
        bad(() -> builder.singleton(String.class, null), "instance is null");
        bad(() -> builder.singleton((Class<Object>) (Class<?>) String.class, 5), "Integer is no java.lang.String");
        bad(() -> builder.resolver(null), "resolver is null");
        bad(() -> builder.idGenerator(null), "idGenerator is null");
        bad(() -> builder.onFailure(null), "onFailure is null");
        bad(() -> builder.inboxCapacity(0), "inboxCapacity is 0. Pass 1 or more.");
        bad(() -> builder.maxPublishDepth(0), "maxPublishDepth is 0. Pass 1 or more.");
        bad(() -> builder.spawn(null, 30), "name is null");
        bad(() -> builder.spawn("map", 0), "fps is 0");

        assertThat(start(builder.inboxCapacity(1).maxPublishDepth(1)).catalog().allTypes())
                .isEmpty();
    }

    private static void bad(ThrowingCallable call, String words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(words);
    }
}
