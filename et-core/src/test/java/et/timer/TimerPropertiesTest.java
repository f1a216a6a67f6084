package et.timer;

import static et.timer.SortedTimers.plus;
import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Failure;
import et.core.World;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tag;

/** Plays random scripts on a world's timers and on {@link SortedTimers}, and compares all that can be seen. */
class TimerPropertiesTest {
    enum Op {
        ONCE,
        ONCE_IN_THE_PAST,
        DELAY,
        REPEATED,
        FIXED_RATE,
        COUNTED,
        FRAME,
        REMOVE,
        RESCHEDULE,
        RESCHEDULE_INTO_THE_PAST,
        JUMP,
        JUMP_BACK,
        JUMP_NEAR_A_DEADLINE
    }

    /** A timer that the step arms takes the {@code inside} steps the first time that it fires. */
    record Step(Op op, long span, int pick, List<Step> inside) {}

    interface Subject {
        long arm(Op kind, long span, int count, Runnable callback);

        boolean remove(long id);

        boolean reschedule(long id, long tillTime);

        long remainingMillis(long id);

        int pending();

        long now();

        void tickAt(long time);
    }

    @Property(seed = "20240607", tries = 40, edgeCases = EdgeCasesMode.NONE)
    void timersBehaveAsASortedListWould(@ForAll("starts") long start, @ForAll("scripts") List<Step> script) {
        compare(start, script);
    }

    @Tag("slow")
    @Property(seed = "20240609", tries = 600, edgeCases = EdgeCasesMode.NONE)
    void andInManyMoreScripts(@ForAll("starts") long start, @ForAll("scripts") List<Step> script) {
        compare(start, script);
    }

    /** Thousands at a time, so that the room for them grows, is shared out again and shrinks. */
    @Property(seed = "20240608", tries = 1, edgeCases = EdgeCasesMode.NONE)
    void soDoCrowdsThatComeAndGo(@ForAll("starts") long start, @ForAll long seed) {
        Random random = new Random(seed);
        var script = new ArrayList<Step>();
        int armed = 0;
        for (int size : new int[] {300, 20_000, 700, 3000}) {
            int spread = 1 << random.nextInt(4, 18);
            for (int i = 0; i < size; i++) {
                Op kind = i % 20 == 0 ? Op.COUNTED : Op.DELAY;
                script.add(new Step(kind, 1 + random.nextInt(spread), i, List.of()));
            }
            armed += size;
            for (int i = 0; i < size; i++) {
                Op op = i % 8 == 0 ? Op.RESCHEDULE : Op.REMOVE;
                script.add(new Step(op, random.nextInt(spread), armed - 1 - random.nextInt(size), List.of()));
            }
            script.add(new Step(Op.JUMP, spread / 3, 0, List.of()));
            script.add(new Step(Op.JUMP, random.nextInt(4 * spread), 0, List.of()));
        }
        compare(start, script);
    }

    @Provide
    Arbitrary<Long> starts() {
        Arbitrary<Long> landmarks = Arbitraries.of(0L, 1_700_000_000_000L, Long.MIN_VALUE, Long.MAX_VALUE);
        return Combinators.combine(landmarks, spans(), Arbitraries.of(-1, 1))
                .as((landmark, span, sign) -> plus(landmark, sign * span));
    }

    /** Each script has a longest span, so that most of them stay where their timers are. */
    @Provide
    Arbitrary<List<Step>> scripts() {
        return Arbitraries.of(3, 9, 17, 25, 33, 41, 49, 57, 63).flatMap(bits -> {
            Arbitrary<List<Step>> inside =
                    steps(bits, Arbitraries.just(List.of())).list().ofMaxSize(3);
            return steps(bits, inside)
                    .list()
                    .ofMinSize(1)
                    .ofMaxSize(80)
                    .withSizeDistribution(RandomDistribution.uniform());
        });
    }

    private static Arbitrary<Step> steps(int bits, Arbitrary<List<Step>> inside) {
        return Combinators.combine(Arbitraries.of(Op.class), spans(bits), upTo(1000), inside)
                .as(Step::new);
    }

    private static Arbitrary<Long> spans() {
        return spans(63);
    }

    /** As many of each order of magnitude, and half of them next to a power of two. */
    private static Arbitrary<Long> spans(int mostBits) {
        Arbitrary<Long> noise = Arbitraries.randomValue(Random::nextLong);
        return Combinators.combine(upTo(mostBits), noise, upTo(5)).as((bits, random, shape) -> {
            long ones = (1L << bits) - 1;
            return shape < 3 ? plus(ones, shape) : random & ones;
        });
    }

    private static Arbitrary<Integer> upTo(int most) {
        return Arbitraries.integers().between(0, most).withDistribution(RandomDistribution.uniform());
    }

    private static void compare(long start, List<Step> script) {
        List<String> expected = new Player(new SortedTimers(start)).play(script);
        try (RealTimers real = new RealTimers(start)) {
            assertThat(new Player(real).play(script)).isEqualTo(expected);
            assertThat(real.failures).isEmpty();
        }
    }

    private static final class Player {
        private final Subject timers;
        private final List<Long> ids = new ArrayList<>();
        private final List<String> log = new ArrayList<>();

        Player(Subject timers) {
            this.timers = timers;
        }

        List<String> play(List<Step> script) {
            script.forEach(step -> take(step, false));
            ids.forEach(id -> log.add("left " + timers.remainingMillis(id)));
            timers.tickAt(Long.MAX_VALUE);
            log.add("pending " + timers.pending());
            return log;
        }

        private void take(Step step, boolean inPass) {
            long now = timers.now();
            switch (step.op) {
                case ONCE, DELAY, FRAME -> arm(step, step.span);
                case ONCE_IN_THE_PAST -> arm(step, -step.span);
                case REPEATED, FIXED_RATE, COUNTED -> arm(step, Math.max(1, step.span));
                case REMOVE -> withTimer(step, id -> log.add("removed " + timers.remove(id)));
                case RESCHEDULE -> reschedule(step, plus(now, step.span));
                case RESCHEDULE_INTO_THE_PAST -> reschedule(step, plus(now, -step.span));
                case JUMP -> tickAt(plus(now, step.span), inPass);
                case JUMP_BACK -> tickAt(plus(now, -step.span), inPass);
                case JUMP_NEAR_A_DEADLINE ->
                    withTimer(
                            step, id -> tickAt(plus(plus(now, timers.remainingMillis(id)), step.span % 3 - 1), inPass));
            }
            withTimer(step, id -> log.add(timers.remainingMillis(id) + " left, of " + timers.pending()));
        }

        private void arm(Step step, long span) {
            int number = ids.size();
            Iterator<Step> inside = step.inside.iterator();
            ids.add(timers.arm(step.op, span, 1 + step.pick % 7, () -> {
                log.add(number + " fired at " + timers.now());
                inside.forEachRemaining(inner -> take(inner, true));
            }));
        }

        private void reschedule(Step step, long tillTime) {
            withTimer(step, id -> log.add("rescheduled " + timers.reschedule(id, tillTime)));
        }

        private void tickAt(long time, boolean inPass) {
            if (!inPass) {
                timers.tickAt(time);
            }
        }

        private void withTimer(Step step, LongConsumer action) {
            if (!ids.isEmpty()) {
                action.accept(ids.get(step.pick % ids.size()));
            }
        }
    }

    private static final class RealTimers implements Subject, AutoCloseable {
        final List<Failure> failures = new ArrayList<>();
        private final World world;
        private final TimerComponent timers;
        private long reading;

        RealTimers(long start) {
            reading = start;
            world = Et.builder()
                    .clock(() -> Instant.ofEpochMilli(reading))
                    .register(TimerFixture.Run.class)
                    .onFailure(failures::add)
                    .start();
            timers = TimerComponent.of(world);
        }

        @Override
        public long arm(Op kind, long span, int count, Runnable callback) {
            return switch (kind) {
                case DELAY -> timers.after(span, count % 2 == 0 ? null : world.root(), callback);
                case REPEATED -> timers.newRepeatedTimer(span, TimerFixture.RUN, callback);
                case FIXED_RATE -> timers.newFixedRateTimer(span, TimerFixture.RUN, callback);
                case COUNTED -> timers.newCountedTimer(span, count, TimerFixture.RUN, callback);
                case FRAME -> timers.newFrameTimer(TimerFixture.RUN, callback);
                default -> timers.newOnceTimer(plus(now(), span), TimerFixture.RUN, callback);
            };
        }

        @Override
        public boolean remove(long id) {
            return timers.remove(id);
        }

        @Override
        public boolean reschedule(long id, long tillTime) {
            return timers.reschedule(id, tillTime);
        }

        @Override
        public long remainingMillis(long id) {
            return timers.remainingMillis(id);
        }

        @Override
        public int pending() {
            return timers.pending();
        }

        @Override
        public long now() {
            return timers.now();
        }

        @Override
        public void tickAt(long time) {
            reading = time;
            world.tick();
        }

        @Override
        public void close() {
            world.close();
        }
    }
}
