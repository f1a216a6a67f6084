package et.frame;

import static et.frame.FailureTest.throwing;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.frame.Phases.Phase;
import et.support.CapturedLog;
import et.timer.TimerComponent;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What reaches the log: from the default sink, and when a sink of the user's fails. */
class FailureLogTest {
    private static final String SYSTEM = Phases.PawnSystem.class.getName();

    @RegisterExtension
    final CapturedLog log = new CapturedLog(Failure.class, Level.ERROR);

    @Test
    void aFailureIsLoggedAsAnErrorWithHandlerSubjectAndStack() {
        String pawn;
        try (Phases phases = new Phases(Et.builder())) {
            pawn = Phases.Pawn.class.getName() + "#" + phases.pawn.id();
            phases.record(Phase.UPDATE, throwing(new IllegalStateException("in update")));
            phases.tick();
            phases.record(Phase.EXECUTE, throwing(new IllegalStateException("in execute")));
            phases.tick();
        }

        assertThat(log.lines())
                .containsExactly(SYSTEM + " failed on " + pawn, Phases.Driver.class.getName() + " failed");
        assertThat(log.causes()).containsExactly("in update", "in execute");
    }

    @Test
    void aHandlerThatFailsEveryFrameIsLoggedOnceAndThenOnlyCounted() {
        try (Phases phases = new Phases(Et.builder())) {
            phases.record(Phase.UPDATE, () -> {
                throw new IllegalStateException("in frame " + phases.world.frame());
            });
            tick(phases, 1234);

            assertThat(log.causes()).containsExactly("in frame 1");
            assertThat(counts()).containsExactly(10, 100, 1000);
            assertThat(log.lines().get(1)).contains(SYSTEM, "java.lang.IllegalStateException", "FailureLogTest.java:");
        }
        assertThat(counts()).containsExactly(10, 100, 1000, 1234);
    }

    @Test
    void closingDoesNotRepeatACountThatWasJustLogged() {
        try (Phases phases = new Phases(Et.builder())) {
            phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
            tick(phases, 10);
        }

        assertThat(counts()).containsExactly(10);
    }

    @Test
    void aFloodDoesNotHideAnotherHandlerOrAnotherException() {
        try (Phases phases = new Phases(Et.builder())) {
            var flood = new IllegalStateException("flood");
            phases.record(Phase.UPDATE, throwing(flood));
            tick(phases, 5);
            phases.record(Phase.TIMER, throwing(flood));
            phases.tick();
            phases.record(Phase.UPDATE, throwing(new IllegalStateException("another line")));
            phases.tick();
        }

        assertThat(log.causes()).containsExactly("flood", "flood", "another line");
    }

    @Test
    void twoMistakesAreNoRepeatJustBecauseOneLibraryMethodThrewForBoth() {
        try (Phases phases = new Phases(Et.builder())) {
            TimerComponent timers = TimerComponent.of(phases.world);
            timers.after(0, null, () -> Integer.parseInt("first"));
            timers.after(0, null, () -> Integer.parseInt("second"));
            timers.after(0, null, () -> timers.after(-1, null, () -> {}));
            timers.after(0, null, () -> timers.every(0, null, () -> {}));

            phases.tick();
        }

        assertThat(log.causes()).hasSize(4);
    }

    @Test
    void anExceptionWithoutAStackIsFoldedToo() {
        var bare = new IllegalStateException("bare");
        bare.setStackTrace(new StackTraceElement[0]);
        try (Phases phases = new Phases(Et.builder())) {
            phases.record(Phase.UPDATE, throwing(bare));
            tick(phases, 3);
        }

        assertThat(log.lines())
                .hasSize(2)
                .endsWith(SYSTEM + " failed with java.lang.IllegalStateException: 3 times so far");
    }

    @Test
    void anExceptionThatCannotBePrintedIsStillLogged() {
        var unprintable = new IllegalStateException() {
            @Override
            public String getMessage() {
                throw new UnsupportedOperationException();
            }
        };
        try (Phases phases = new Phases(Et.builder())) {
            List<Phase> seen = phases.record(Phase.UPDATE, throwing(unprintable));
            phases.tick();

            assertThat(seen).containsExactly(Phase.values());
        }
        assertThat(log.lines()).singleElement().asString().contains(SYSTEM);
    }

    @Test
    void endlessKindsOfFailureMakeItReportItsCountsAndForgetThem() {
        try (Phases phases = new Phases(Et.builder())) {
            for (int line : IntStream.concat(IntStream.of(0, 0), IntStream.range(1, 1100))
                    .toArray()) {
                var thrown = new IllegalStateException();
                thrown.setStackTrace(
                        new StackTraceElement[] {new StackTraceElement("game.Big", "run", "Big.java", line)});
                phases.record(Phase.UPDATE, throwing(thrown));
                phases.tick();
            }

            assertThat(counts()).containsExactly(2);
        }
    }

    @Test
    void eachWorldCountsForItself() {
        var thrown = new IllegalStateException("boom");
        for (int world = 0; world < 2; world++) {
            try (Phases phases = new Phases(Et.builder())) {
                phases.record(Phase.UPDATE, throwing(thrown));
                phases.tick();
            }
        }

        assertThat(log.causes()).containsExactly("boom", "boom");
    }

    @Test
    void aSinkOfTheUsersReplacesTheLog() {
        try (Phases phases = new Phases(Et.builder().onFailure(failure -> {}))) {
            phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
            phases.tick();
        }

        assertThat(log.lines()).isEmpty();
    }

    @Test
    void aSinkThatThrowsIsLoggedWithTheFailureThatItLostAndFloodsNothing() {
        var calls = new AtomicInteger();
        try (Phases phases = new Phases(Et.builder().onFailure(failure -> {
            calls.incrementAndGet();
            throw new UnsupportedOperationException("in the sink");
        }))) {
            List<Phase> seen = phases.record(Phase.UPDATE, throwing(new IllegalStateException("boom")));
            tick(phases, 100);

            assertThat(seen).hasSize(100 * Phase.values().length);
        }

        assertThat(calls).hasValue(100);
        assertThat(log.causes()).containsExactly("boom", "in the sink");
        assertThat(log.lines())
                .hasSize(6)
                .contains("The onFailure sink " + getClass().getName() + "::lambda failed");
    }

    @Test
    void aFailureThatTheSinkSetsOffGoesToTheLogAndNotRoundInCircles() {
        var calls = new AtomicInteger();
        try (Phases phases = new Phases(Et.builder().onFailure(failure -> {
            calls.incrementAndGet();
            ((Entity) failure.subject()).publish(Phase.POST);
        }))) {
            phases.listener = phase -> {
                if (phase == Phase.UPDATE || phase == Phase.POST) {
                    throw new IllegalStateException(phase.name());
                }
            };
            phases.world.tick();
        }

        assertThat(calls).hasValue(1);
        assertThat(log.causes()).containsExactly("POST");
    }

    private static void tick(Phases phases, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            phases.tick();
        }
    }

    private List<Integer> counts() {
        return log.lines().stream()
                .filter(line -> line.endsWith(" times so far"))
                .map(line -> Integer.valueOf(line.replaceAll(".*: (\\d+) times so far", "$1")))
                .toList();
    }
}
