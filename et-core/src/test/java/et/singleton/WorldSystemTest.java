package et.singleton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.World;
import et.system.CleanupSystem;
import et.system.DestroySystem;
import et.system.ExecuteSystem;
import et.system.InitializeSystem;
import et.system.LateUpdateSystem;
import et.system.ObjectSystem;
import et.system.TearDownSystem;
import et.system.UpdateSystem;
import et.system.WorldSystem;
import et.timer.TimerComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WorldSystemTest {
    private final Script script = new Script();
    private final List<Failure> failures = new ArrayList<>();

    /** Logs each call as "Class.phase", and then runs whatever a test has planned for it. */
    static final class Script {
        final List<String> log = new ArrayList<>();
        final Map<String, Consumer<World>> plans = new HashMap<>();

        void call(Object system, String phase, World world) {
            String call = system.getClass().getSimpleName() + "." + phase;
            log.add(call);
            plans.getOrDefault(call, unplanned -> {}).accept(world);
        }

        void failAt(String... calls) {
            for (String call : calls) {
                plans.put(call, world -> {
                    throw new ArithmeticException(call);
                });
            }
        }

        List<String> callers(String phase) {
            return log.stream()
                    .filter(call -> call.endsWith("." + phase))
                    .map(call -> call.substring(0, call.indexOf('.')))
                    .toList();
        }
    }

    interface AllPhases extends InitializeSystem, ExecuteSystem, CleanupSystem, TearDownSystem {
        Script script();

        @Override
        default void initialize(World world) {
            script().call(this, "initialize", world);
        }

        @Override
        default void execute(World world) {
            script().call(this, "execute", world);
        }

        @Override
        default void cleanup(World world) {
            script().call(this, "cleanup", world);
        }

        @Override
        default void tearDown(World world) {
            script().call(this, "tearDown", world);
        }
    }

    @WorldSystem
    record Alpha(Script script) implements AllPhases {}

    @WorldSystem
    record Beta(Script script) implements AllPhases {}

    @WorldSystem(order = -1)
    record Urgent(Script script) implements AllPhases {}

    record Lazy(Script script) implements AllPhases {}

    static final class Unit extends Entity {}

    @ObjectSystem
    record Units(Script script) implements UpdateSystem<Unit>, LateUpdateSystem<Unit>, DestroySystem<Unit> {
        @Override
        public void update(Unit self) {
            script.call(this, "update", self.world());
        }

        @Override
        public void lateUpdate(Unit self) {
            script.call(this, "lateUpdate", self.world());
        }

        @Override
        public void destroy(Unit self) {
            script.call(this, "destroy", self.world());
        }
    }

    private World start(Class<?>... classes) {
        return Et.builder()
                .register(classes)
                .singleton(Script.class, script)
                .onFailure(failures::add)
                .start();
    }

    @Test
    void eachPhaseHasItsPlaceInTheWorldsLife() {
        try (World world = start(Alpha.class, Units.class)) {
            world.root().addChild(Unit.class);
            world.execute(() -> script.log.add("inbox"));
            TimerComponent.of(world).after(0, null, () -> script.log.add("timer"));
            world.tick();
        }

        assertThat(script.log)
                .containsExactly(
                        "Alpha.initialize",
                        "inbox",
                        "Units.update",
                        "timer",
                        "Alpha.execute",
                        "Units.lateUpdate",
                        "Alpha.cleanup",
                        "Units.destroy",
                        "Alpha.tearDown");
    }

    @Test
    void systemsRunByOrderThenByNameAndAreTornDownInReverse() {
        try (World world = start(Beta.class, Urgent.class, Alpha.class)) {
            world.tick();
        }

        for (String phase : List.of("initialize", "execute", "cleanup")) {
            assertThat(script.callers(phase)).containsExactly("Urgent", "Alpha", "Beta");
        }
        assertThat(script.callers("tearDown")).containsExactly("Beta", "Alpha", "Urgent");
    }

    @Test
    void aFailedInitializeFailsTheStartAndTearsDownWhatHadStarted() {
        script.failAt("Alpha.initialize");

        assertThatThrownBy(() -> start(Urgent.class, Alpha.class, Beta.class))
                .hasStackTraceContaining("Alpha.initialize");
        assertThat(script.log).containsExactly("Urgent.initialize", "Alpha.initialize", "Urgent.tearDown");
    }

    @Test
    void whatTheOtherPhasesThrowIsAFailureAndTheOtherSystemsStillRun() {
        script.failAt("Alpha.execute", "Alpha.cleanup", "Beta.tearDown");

        try (World world = start(Alpha.class, Beta.class)) {
            world.tick();
        }

        assertThat(script.log).contains("Beta.execute", "Beta.cleanup", "Alpha.tearDown");
        assertThat(failures)
                .extracting(failure -> failure.cause().getMessage())
                .containsExactly("Alpha.execute", "Alpha.cleanup", "Beta.tearDown");
        assertThat(failures.get(0).handler()).contains("Alpha");
    }

    @Test
    void aSingletonGivenToTheBuilderIsDrivenToo() {
        try (World world = Et.builder().singleton(Lazy.class, new Lazy(script)).start()) {
            world.tick();
        }

        assertThat(script.log).containsExactly("Lazy.initialize", "Lazy.execute", "Lazy.cleanup", "Lazy.tearDown");
    }

    @Test
    void aSingletonMadeLaterIsInitialisedAtOnceAndDrivenUntilRemoved() {
        try (World world = start()) {
            world.singleton(Lazy.class);
            assertThat(script.log).containsExactly("Lazy.initialize");
            world.tick();
            world.removeSingleton(Lazy.class);
            world.tick();
        }

        assertThat(script.log).containsExactly("Lazy.initialize", "Lazy.execute", "Lazy.cleanup", "Lazy.tearDown");
    }

    @Test
    void aLateSingletonWhoseInitializeThrowsIsNeverDrivenHalfMade() {
        script.failAt("Lazy.initialize");
        try (World world = start()) {
            assertThatThrownBy(() -> world.singleton(Lazy.class)).hasStackTraceContaining("Lazy.initialize");
            world.tick();
        }

        assertThat(script.log).containsExactly("Lazy.initialize");
    }

    @Test
    void aSingletonMadeByAnInitializeIsInitialisedOnce() {
        script.plans.put("Alpha.initialize", world -> world.singleton(Lazy.class));

        start(Alpha.class, Beta.class).close();

        assertThat(script.callers("initialize")).containsExactlyInAnyOrder("Alpha", "Beta", "Lazy");
        assertThat(script.callers("tearDown")).containsExactlyInAnyOrder("Alpha", "Beta", "Lazy");
    }

    @Test
    void aSystemRemovedBeforeItsTurnIsSkippedAndOneMadeDuringAPassMissesIt() {
        script.plans.put("Urgent.execute", world -> {
            world.removeSingleton(Alpha.class);
            world.singleton(Lazy.class);
        });

        try (World world = start(Urgent.class, Alpha.class, Beta.class)) {
            world.tick();
        }

        assertThat(script.callers("execute")).containsExactly("Urgent", "Beta");
        assertThat(failures).isEmpty();
    }

    @Test
    void closingInsideExecuteLetsTheFrameFinishFirst() {
        script.plans.put("Alpha.execute", World::close);

        start(Alpha.class).tick();

        assertThat(script.log).containsExactly("Alpha.initialize", "Alpha.execute", "Alpha.cleanup", "Alpha.tearDown");
    }
}
