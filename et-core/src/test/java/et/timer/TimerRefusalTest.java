package et.timer;

import static et.support.Threads.elsewhere;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.Entity;
import et.core.Scene;
import et.core.World;
import et.event.AInvokeHandler;
import et.event.Invoke;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerRefusalTest extends TimerFixture {
    private static final Duration BACKWARDS = Duration.ofNanos(-1);

    @AfterEach
    void aRefusedCallArmsNothing() {
        assertThat(timers.pending()).isZero();
    }

    @Test
    void anUnknownInvokeIdIsRefusedWithTheIdsThatExist() {
        assertBadArgument(
                "No timer handler has @Invoke(9); the ids are [1, 2, 3]. Write an ATimer with that id",
                () -> timers.newOnceTimer(1, 9, null),
                () -> timers.newDelayTimer(1, 9, null),
                () -> timers.newRepeatedTimer(1, 9, null),
                () -> timers.newFixedRateTimer(1, 9, null),
                () -> timers.newCountedTimer(1, 1, 9, null),
                () -> timers.newFrameTimer(9, null));
    }

    @Invoke(9)
    static final class NoTimer extends AInvokeHandler<String> {
        @Override
        protected void handle(String args) {}
    }

    @Test
    void theIdOfAnInvokeWithOtherArgumentsIsUnknownToTimers() {
        try (World other = Et.builder().register(NoTimer.class).start()) {
            assertBadArgument(
                    "@Invoke(9); the ids are []", () -> TimerComponent.of(other).newDelayTimer(1, 9, "text"));
        }
    }

    @Test
    void argumentsThatTheHandlerDoesNotTakeAreRefusedNamingBoth() {
        assertBadArgument(
                Run.class.getName() + " has @Invoke(2) and takes a java.lang.Runnable, not a java.lang.String. Pass",
                () -> timers.newDelayTimer(1, RUN, "text"));
    }

    abstract static class ListTimer<T> extends ATimer<List<T>> {}

    @Invoke
    static final class Drain extends ListTimer<String> {
        @Override
        protected void run(List<String> args) {
            args.clear();
        }
    }

    @Test
    void theArgumentClassIsFoundThroughAGenericBase() {
        try (World other = Et.builder().register(Drain.class).start()) {
            var names = new ArrayList<>(List.of("ada"));
            assertBadArgument(
                    "takes a java.util.List", () -> TimerComponent.of(other).newDelayTimer(0, 0, "ada"));

            TimerComponent.of(other).newDelayTimer(0, 0, names);
            other.tick();

            assertThat(names).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, Long.MIN_VALUE})
    void anIntervalBelowOneIsRefused(long interval) {
        assertBadArgument(
                "interval is " + interval + ". Pass 1 or more.",
                () -> timers.newRepeatedTimer(interval, NOTE, null),
                () -> timers.newFixedRateTimer(interval, NOTE, null),
                () -> timers.newCountedTimer(interval, 1, NOTE, null),
                () -> timers.every(interval, null, () -> {}));
    }

    @Test
    void anIntervalOfNoDurationIsRefused() {
        for (Duration interval : Arrays.asList(Duration.ZERO, BACKWARDS, null)) {
            assertBadArgument(
                    "interval is ",
                    () -> timers.newRepeatedTimer(interval, NOTE, null),
                    () -> timers.newFixedRateTimer(interval, NOTE, null),
                    () -> timers.newCountedTimer(interval, 1, NOTE, null),
                    () -> timers.every(interval, null, () -> {}));
        }
    }

    @Test
    void aNegativeDelayIsRefused() {
        assertBadArgument(
                "delay is -1. Pass 0 or more.",
                () -> timers.newDelayTimer(-1, NOTE, null),
                () -> timers.after(-1, null, () -> {}),
                () -> timers.publishAfter(-1, world.root(), "event"),
                () -> timers.waitAsync(-1, null));
        assertBadArgument(
                "delay is " + BACKWARDS,
                () -> timers.newDelayTimer(BACKWARDS, NOTE, null),
                () -> timers.after(BACKWARDS, null, () -> {}),
                () -> timers.publishAfter(BACKWARDS, world.root(), "event"),
                () -> timers.waitAsync(BACKWARDS, null));
    }

    @Test
    void aCountBelowOneIsRefused() {
        assertBadArgument("count is 0. Pass 1 or more.", () -> timers.newCountedTimer(1, 0, NOTE, null));
    }

    @Test
    void nullIsRefusedByName() {
        assertBadArgument("action is null", () -> timers.after(1, null, null), () -> timers.every(1, null, null));
        assertBadArgument("scene is null", () -> timers.publishAfter(1, null, "event"));
        assertBadArgument("event is null", () -> timers.publishAfter(1, world.root(), null));
        assertBadArgument("world is null", () -> TimerComponent.of((World) null));
        assertBadArgument("entity is null", () -> TimerComponent.of((Entity) null));
    }

    @Test
    void aDisposedEntityIsRefused() {
        Scene gone = world.root().addChild(Scene.class);
        gone.dispose();

        assertBadState(
                Scene.class.getName() + "#" + gone.id() + " is disposed. Check isDisposed()", everyWayToArm(gone));
    }

    @Test
    void aDetachedEntityIsRefused() {
        assertBadState("is detached. Add it to this world first.", everyWayToArm(new Scene()));
        assertBadState("detached", () -> TimerComponent.of(new Unit()));
    }

    @Test
    void anEntityOfAnotherWorldIsRefused() {
        try (World other = Et.builder().start()) {
            assertBadArgument("belongs to another world", everyWayToArm(other.root()));
        }
    }

    @Test
    void aClosedWorldArmsNothing() {
        world.close();

        assertBadState("after the world had closed", everyWayToArm(world.root()));
    }

    @Test
    void anotherThreadIsRefusedAndToldWhatToUse() {
        long id = timers.after(10, null, noting("untouched"));
        String message = "on thread \"stranger\", but the world belongs to thread \""
                + Thread.currentThread().getName() + "\". Hand the work over with world.execute";

        elsewhere(() -> {
            assertBadState(message, everyWayToArm(world.root()));
            assertBadState(
                    message, () -> timers.remove(id), () -> timers.reschedule(id, 0), () -> timers.remainingMillis(id));
        });

        tickAt(9, 10);
        assertThat(fired).containsExactly("untouched@10");
    }

    private ThrowingCallable[] everyWayToArm(Scene entity) {
        return Stream.concat(
                        Arrays.stream(Kind.values()).map(kind -> () -> kind.arm(this, entity)),
                        Stream.<ThrowingCallable>of(
                                () -> timers.publishAfter(1, entity, "event"),
                                () -> timers.waitAsync(1, entity),
                                () -> timers.waitTillAsync(1, entity),
                                () -> timers.waitFrameAsync(entity)))
                .toArray(ThrowingCallable[]::new);
    }

    private static void assertBadArgument(String message, ThrowingCallable... calls) {
        for (ThrowingCallable call : calls) {
            assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
        }
    }

    private static void assertBadState(String message, ThrowingCallable... calls) {
        for (ThrowingCallable call : calls) {
            assertThatIllegalStateException().isThrownBy(call).withMessageContaining(message);
        }
    }
}
