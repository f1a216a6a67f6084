package et.frame;

import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.ManualClock;
import et.core.World;
import et.frame.Phases.Phase;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("both-paths")
class FailureTest {
    private final List<Failure> failures = new ArrayList<>();
    private Consumer<Failure> sink = failures::add;
    private final Phases phases =
            new Phases(Et.builder().clock(new ManualClock(0)).onFailure(failure -> sink.accept(failure)));
    private final World world = phases.world;

    @AfterEach
    void close() {
        phases.close();
    }

    @ParameterizedTest
    @EnumSource
    void whatACallbackThrowsIsOneFailureAndTheFrameGoesOn(Phase phase) {
        var thrown = new IllegalStateException("boom");
        List<Phase> seen = phases.record(phase, throwing(thrown));

        phases.tick();

        String lambda = Phases.class.getName() + "::lambda";
        assertThat(seen).containsExactly(Phase.values());
        assertThat(failures)
                .containsExactly(
                        switch (phase) {
                            case TASK, LAMBDA -> new Failure(lambda, null, thrown);
                            case POST -> new Failure(Phases.Receive.class.getName(), Phase.POST, thrown);
                            case UPDATE, LATE_UPDATE ->
                                new Failure(Phases.PawnSystem.class.getName(), phases.pawn, thrown);
                            case TIMER -> new Failure(Phases.Tick.class.getName(), phases.pawn, thrown);
                            case EXECUTE, CLEANUP -> new Failure(Phases.Driver.class.getName(), null, thrown);
                        });
    }

    @ParameterizedTest
    @EnumSource
    void errorsAndCheckedExceptionsAreFailuresToo(Phase phase) {
        List<Throwable> thrown =
                List.of(new AssertionError(), new StackOverflowError(), new NoClassDefFoundError(), new IOException());

        for (Throwable each : thrown) {
            phases.record(phase, throwing(each));
            phases.tick();
        }

        assertThat(failures).extracting(Failure::cause).isEqualTo(thrown);
    }

    @ParameterizedTest
    @EnumSource
    void runningOutOfMemoryPassesThroughAndTheWorldCanGoOn(Phase phase) {
        var fatal = new OutOfMemoryError("simulated");
        phases.record(phase, throwing(fatal));

        assertThatThrownBy(phases::tick).isSameAs(fatal);

        List<Phase> seen = phases.record(null, null);
        phases.tick();
        assertThat(seen).contains(Phase.values());
        assertThat(failures).isEmpty();
    }

    @Test
    void runningOutOfMemoryEndsRunAndPassesThroughPublish() {
        var fatal = new OutOfMemoryError("simulated");
        phases.listener = phase -> throwing(fatal).run();

        assertThatThrownBy(() -> world.run(1000)).isSameAs(fatal);
        assertThatThrownBy(() -> world.root().publish(Phase.POST)).isSameAs(fatal);

        world.close();
        assertThat(world.root().isDisposed()).isTrue();
    }

    @Test
    void runningOutOfMemoryInTheSinkPassesThroughAndTheSinkHearsTheNextFailure() {
        var fatal = new OutOfMemoryError("simulated");
        phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
        sink = failure -> throwing(fatal).run();
        assertThatThrownBy(phases::tick).isSameAs(fatal);

        sink = failures::add;
        phases.tick();

        assertThat(failures).hasSize(1);
    }

    @Test
    void aCustomSinkHearsEveryRepeatBeforeTheNextCallbackRuns() {
        var heardBy = new ArrayList<Phase>();
        List<Phase> seen = phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
        sink = failure -> heardBy.add(seen.get(seen.size() - 1));

        for (int frame = 0; frame < 25; frame++) {
            phases.tick();
        }

        assertThat(heardBy).hasSize(25).containsOnly(Phase.UPDATE);
    }

    @Test
    void theSinkMayDisposeTheSubject() {
        List<Phase> seen = phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
        sink = failure -> ((Entity) failure.subject()).dispose();

        phases.tick();

        assertThat(seen).doesNotContain(Phase.TIMER, Phase.LATE_UPDATE).contains(Phase.CLEANUP);
    }

    @Test
    void theSinkMayCloseTheWorld() {
        List<Phase> seen = phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
        sink = failure -> world.close();

        phases.tick();

        assertThat(seen).containsExactly(Phase.values());
        assertThat(world.root().isDisposed()).isTrue();
    }

    @Test
    void aFailureOnAnotherThreadReachesTheSinkOnTheWorlds() {
        var heardOn = new ArrayList<Thread>();
        sink = failure -> heardOn.add(Thread.currentThread());
        var stage = new CompletableFuture<Void>();
        world.observe(stage);

        elsewhere(() -> stage.completeExceptionally(new IOException()));
        assertThat(heardOn).isEmpty();
        world.tick();

        assertThat(heardOn).containsExactly(Thread.currentThread());
    }

    @Test
    void aFailurePrintsItsSubjectWithoutRunningItsCode() {
        var thrown = new IllegalStateException("boom");

        assertThat(new Failure("Job", null, thrown)).hasToString("Job failed: " + thrown);
        assertThat(new Failure("Job", "huge", thrown)).hasToString("Job failed on java.lang.String: " + thrown);
        assertThat(new Failure("Job", phases.pawn, thrown))
                .hasToString("Job failed on " + Phases.Pawn.class.getName() + "#" + phases.pawn.id() + ": " + thrown);
    }

    /** As Kotlin would, it throws checked exceptions undeclared. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void raise(Throwable thrown) throws T {
        throw (T) thrown;
    }

    static Runnable throwing(Throwable thrown) {
        return () -> raise(thrown);
    }
}
