package et.reactive;

import static et.reactive.EntityMatcher.allOf;
import static et.reactive.Parts.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.World;
import et.reactive.Parts.A;
import et.reactive.Parts.B;
import et.reactive.Parts.Unit;
import et.scan.Catalog;
import et.scan.ConfigurationException;
import et.system.InitializeSystem;
import et.system.WorldSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ReactiveSystemTest {
    private static final EntityMatcher WITH_A = allOf(A.class);

    private final List<Failure> failures = new ArrayList<>();
    private World world;

    abstract static class Recorder extends ReactiveSystem {
        final List<List<Entity>> batches = new ArrayList<>();
        Predicate<Entity> filter = entity -> true;
        Consumer<Entity> action = entity -> {};
        private final List<Trigger> triggers;

        Recorder(Trigger... triggers) {
            this.triggers = List.of(triggers);
        }

        @Override
        protected List<Trigger> triggers() {
            return triggers;
        }

        @Override
        protected boolean filter(Entity entity) {
            return filter.test(entity);
        }

        @Override
        protected void execute(List<Entity> entities) {
            batches.add(List.copyOf(entities));
            entities.forEach(action);
        }
    }

    @WorldSystem
    static final class OnAdded extends Recorder {
        OnAdded() {
            super(WITH_A.added());
        }
    }

    @WorldSystem
    static final class OnRemoved extends Recorder {
        OnRemoved() {
            super(WITH_A.removed());
        }
    }

    @WorldSystem
    static final class OnChanged extends Recorder {
        OnChanged() {
            super(WITH_A.changed());
        }
    }

    @WorldSystem
    static final class OnSeveral extends Recorder {
        OnSeveral() {
            super(WITH_A.addedOrRemoved(), allOf(B.class).removed());
        }
    }

    @WorldSystem
    static final class OnEitherAdded extends Recorder {
        OnEitherAdded() {
            super(WITH_A.added(), allOf(B.class).added());
        }
    }

    @WorldSystem
    static final class OnNothing extends Recorder {}

    @WorldSystem(order = -1)
    static final class Prologue implements InitializeSystem {
        Unit shortLived;
        Unit survivor;

        @Override
        public void initialize(World world) {
            shortLived = unit(world, A.class);
            shortLived.dispose();
            survivor = unit(world, A.class);
        }
    }

    private <T> T start(Class<T> system, Class<?>... others) {
        world = Et.builder()
                .register(system)
                .register(others)
                .onFailure(failures::add)
                .start();
        return world.singleton(system);
    }

    @AfterEach
    void closeWithoutFailures() {
        if (world != null) {
            world.close();
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void aFramesChangesComeAsOneBatchAndAQuietFrameBringsNone() {
        OnAdded system = start(OnAdded.class);
        world.tick();
        Unit first = unit(world, A.class);
        Unit second = unit(world, A.class);

        world.tick();
        world.tick();

        assertThat(system.batches).containsExactly(List.of(first, second));
    }

    @Test
    void anEntityThatFiresSeveralTriggersIsDeliveredOnce() {
        OnSeveral system = start(OnSeveral.class);
        Unit unit = unit(world, A.class, B.class);
        world.tick();
        system.batches.clear();

        unit.removeComponent(A.class);
        unit.removeComponent(B.class);
        world.tick();

        assertThat(system.batches).containsExactly(List.of(unit));
    }

    @Test
    void itCollectsFromBeforeAnyInitializeAndOnlyRemovedDeliversTheDisposed() {
        Prologue prologue = start(Prologue.class, OnAdded.class, OnRemoved.class);

        world.tick();

        assertThat(world.singleton(OnAdded.class).batches).containsExactly(List.of(prologue.survivor));
        assertThat(world.singleton(OnRemoved.class).batches).containsExactly(List.of(prologue.shortLived));
    }

    @Test
    void addedAndChangedSkipWhatNoLongerMatches() {
        OnAdded added = start(OnAdded.class, OnChanged.class);
        List<Unit> units = Stream.generate(() -> unit(world, A.class)).limit(3).toList();
        units.forEach(unit -> unit.getComponent(A.class).markChanged());

        units.get(0).removeComponent(A.class);
        units.get(1).detach();
        units.get(2).dispose();
        world.tick();

        assertThat(added.batches).isEmpty();
        assertThat(world.singleton(OnChanged.class).batches).isEmpty();
    }

    @Test
    void anEntityMustStillMatchATriggerThatItFired() {
        OnEitherAdded system = start(OnEitherAdded.class);
        Unit oldB = unit(world, B.class);
        world.tick();
        system.batches.clear();

        oldB.addComponent(A.class).dispose();
        Unit newB = unit(world, A.class, B.class);
        newB.removeComponent(A.class);
        world.tick();

        assertThat(system.batches).containsExactly(List.of(newB));
    }

    @Test
    void manyMarksInOneFrameAreOneChange() {
        OnChanged system = start(OnChanged.class);
        Unit unit = unit(world, A.class);

        for (int frame = 0; frame < 2; frame++) {
            unit.getComponent(A.class).markChanged();
            unit.getComponent(A.class).markChanged();
            world.tick();
        }

        assertThat(system.batches).containsExactly(List.of(unit), List.of(unit));
    }

    @Test
    void whatItChangesItselfArrivesNextFrame() {
        OnChanged system = start(OnChanged.class);
        system.action = entity -> entity.getComponent(A.class).markChanged();
        system.action.accept(unit(world, A.class));

        world.tick();
        assertThat(system.batches).hasSize(1);
        world.tick();
        assertThat(system.batches).hasSize(2);
    }

    @Test
    void aLaterSystemSeesAnEarlierOnesChangesInTheSameFrame() {
        OnAdded earlier = start(OnAdded.class, OnRemoved.class);
        earlier.action = Entity::dispose;
        Unit unit = unit(world, A.class);

        world.tick();

        assertThat(world.singleton(OnRemoved.class).batches).containsExactly(List.of(unit));
    }

    @Test
    void whatTheFilterRejectsIsNotOfferedAgain() {
        OnAdded system = start(OnAdded.class);
        var offered = new ArrayList<Entity>();
        system.filter = entity -> !offered.add(entity);
        Unit unit = unit(world, A.class);

        for (int frame = 0; frame < 5; frame++) {
            world.tick();
        }

        assertThat(offered).containsExactly(unit);
        assertThat(system.batches).isEmpty();
    }

    @Test
    void aBatchIsEmptiedEvenWhenExecuteThrows() {
        OnAdded system = start(OnAdded.class);
        system.action = entity -> {
            throw new ArithmeticException();
        };
        Unit first = unit(world, A.class);
        world.tick();
        system.action = entity -> {};

        Unit second = unit(world, A.class);
        world.tick();

        assertThat(system.batches).containsExactly(List.of(first), List.of(second));
        assertThat(failures.remove(0).handler()).contains("OnAdded");
    }

    @Test
    void anEntityOnWhichTheFilterThrowsCostsTheOthersNothing() {
        OnAdded system = start(OnAdded.class);
        system.filter = entity -> entity.requireComponent(B.class).isEnabled();
        Unit before = unit(world, A.class, B.class);
        unit(world, A.class);
        Unit after = unit(world, A.class, B.class);

        world.tick();
        world.tick();

        assertThat(system.batches).containsExactly(List.of(before, after));
        assertThat(failures.remove(0).handler()).contains("OnAdded");
    }

    @Test
    void deactivatingForgetsWhatWasGatheredAndGathersNothingUntilActivated() {
        OnAdded system = start(OnAdded.class);
        unit(world, A.class);

        system.deactivate();
        unit(world, A.class);
        world.tick();
        system.activate();
        Unit heard = unit(world, A.class);
        system.activate();
        world.tick();

        assertThat(system.batches).containsExactly(List.of(heard));
    }

    @Test
    void clearingForgetsWhatWasGatheredButGoesOnGathering() {
        OnSeveral system = start(OnSeveral.class);
        unit(world, A.class);
        Unit again = unit(world, A.class);

        system.clear();
        again.dispose();
        world.tick();

        assertThat(system.batches).containsExactly(List.of(again));
    }

    @Test
    void clearingInsideExecuteDropsItsOwnEchoButNotTheBatchInHand() {
        OnSeveral system = start(OnSeveral.class);
        system.action = entity -> {
            entity.dispose();
            system.clear();
        };
        unit(world, A.class);
        unit(world, A.class);

        world.tick();
        world.tick();

        assertThat(system.batches).hasSize(1);
        assertThat(world.instances(Unit.class)).isEmpty();
    }

    @Test
    void oneThatIsGivenToTheBuilderReactsToo() {
        Recorder given = new Recorder(WITH_A.added()) {};
        world = Et.builder().singleton(Recorder.class, given).start();
        Unit unit = unit(world, A.class);

        world.tick();

        assertThat(given.batches).containsExactly(List.of(unit));
    }

    @Test
    void oneThatIsRemovedStopsReacting() {
        OnAdded system = start(OnAdded.class);
        unit(world, A.class);

        world.removeSingleton(OnAdded.class);
        world.tick();

        assertThat(system.batches).isEmpty();
    }

    @Test
    void aReloadEndsTheOldSystemAndTheNewOneCollectsFromThenOn() {
        OnAdded old = start(OnAdded.class);
        world.reload(Catalog.of(OnAdded.class));
        world.tick();

        Unit unit = unit(world, A.class);
        world.tick();

        assertThat(old.batches).isEmpty();
        assertThat(world.singleton(OnAdded.class).batches).containsExactly(List.of(unit));
    }

    @Test
    void whatChangedJustBeforeAReloadIsStillReactedTo() {
        OnRemoved old = start(OnRemoved.class);
        Unit unit = unit(world, A.class);
        unit.dispose();

        world.reload(Catalog.of(OnRemoved.class));
        world.tick();
        world.tick();

        assertThat(Stream.of(old, world.singleton(OnRemoved.class)).flatMap(system -> system.batches.stream()))
                .containsExactly(List.of(unit));
    }

    @Test
    void oneWithoutTriggersIsAMistakeAtStartUp() {
        assertThatThrownBy(() -> start(OnNothing.class))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll("OnNothing", "trigger");
    }
}
