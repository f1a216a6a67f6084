package et.timer;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.Failure;
import et.core.ManualClock;
import et.core.World;
import et.event.AInvokeHandler;
import et.event.Invoke;
import et.system.ObjectSystem;
import et.system.UpdateSystem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

/** A world at time 0 on a manual clock, whose timers write what fired, and when, to {@link #fired}. */
abstract class TimerFixture {
    /** Notes its argument. */
    static final int NOTE = 1;

    /** Runs its argument. */
    static final int RUN = 2;

    /** As {@link #NOTE}, through a plain invoke handler. */
    static final int PLAIN = 3;

    final ManualClock clock = new ManualClock(0);
    final List<String> fired = new ArrayList<>();
    final List<Failure> failures = new ArrayList<>();
    final World world = Et.builder()
            .clock(clock)
            .singleton(TimerFixture.class, this)
            .register(Note.class, Run.class, Plain.class, Think.class)
            .onFailure(failures::add)
            .start();
    final TimerComponent timers = TimerComponent.of(world);

    @AfterEach
    void closeWithNoUnexpectedFailure() {
        world.close();
        assertThat(failures).isEmpty();
    }

    /** Runs one frame at each of these times. */
    void tickAt(long... times) {
        for (long time : times) {
            clock.advance(time - clock.millis());
            world.tick();
        }
    }

    void note(Object what) {
        fired.add(what + "@" + world.now());
    }

    Runnable noting(Object what) {
        return () -> note(what);
    }

    Unit unit() {
        return world.root().addChild(Unit.class);
    }

    void inTheNextUpdate(Runnable action) {
        unit().thought = action;
    }

    Failure takeOnlyFailure() {
        assertThat(failures).hasSize(1);
        return failures.remove(0);
    }

    /** Each way to arm a timer that has an id and an entity, first due 100 ms from now at the latest. */
    enum Kind {
        ONCE,
        DELAY,
        REPEATED,
        FIXED_RATE,
        COUNTED,
        FRAME,
        AFTER,
        EVERY;

        long arm(TimerFixture test, Entity entity) {
            TimerComponent timers = test.timers;
            return switch (this) {
                case ONCE -> timers.newOnceTimer(timers.now() + 100, NOTE, entity);
                case DELAY -> timers.newDelayTimer(100, NOTE, entity);
                case REPEATED -> timers.newRepeatedTimer(100, NOTE, entity);
                case FIXED_RATE -> timers.newFixedRateTimer(100, NOTE, entity);
                case COUNTED -> timers.newCountedTimer(100, 3, NOTE, entity);
                case FRAME -> timers.newFrameTimer(NOTE, entity);
                case AFTER -> timers.after(100, entity, test.noting(entity));
                case EVERY -> timers.every(100, entity, test.noting(entity));
            };
        }
    }

    static final class Unit extends Entity {
        private Runnable thought;

        @Override
        public String toString() {
            return "unit";
        }
    }

    @ObjectSystem
    static final class Think implements UpdateSystem<Unit> {
        @Override
        public void update(Unit self) {
            Runnable thought = self.thought;
            self.thought = null;
            if (thought != null) {
                thought.run();
            }
        }
    }

    @Invoke(NOTE)
    static final class Note extends ATimer<Object> {
        private final TimerFixture test;

        Note(TimerFixture test) {
            this.test = test;
        }

        @Override
        protected void run(Object args) {
            test.note(args);
        }
    }

    @Invoke(RUN)
    static final class Run extends ATimer<Runnable> {
        @Override
        protected void run(Runnable args) {
            args.run();
        }
    }

    @Invoke(PLAIN)
    static final class Plain extends AInvokeHandler<TimerCallback> {
        private final TimerFixture test;

        Plain(TimerFixture test) {
            this.test = test;
        }

        @Override
        protected void handle(TimerCallback callback) {
            if (callback.args() instanceof RuntimeException thrown) {
                throw thrown;
            }
            test.note(callback.args());
        }
    }
}
