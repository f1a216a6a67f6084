package et.threads;

import static et.support.Threads.askElsewhere;
import static et.support.Threads.elsewhere;
import static et.support.Threads.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import et.core.World;
import et.support.Threads;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A plain CompletableFuture lets a waiting thread, or one that ends it too late, help to run its stages. */
class SharedFutureTest extends WithWorlds {
    private interface Wait {
        String on(CompletableFuture<String> future) throws Exception;
    }

    private final World world = start();
    private final CompletableFuture<String> load = new CompletableFuture<>();
    private final CompletableFuture<String> awaited = world.root().await(load);

    @TestFactory
    Stream<DynamicTest> aThreadThatWaitsGetsTheResultAndRunsNoContinuation() {
        return Stream.of(
                waitingBy("join", CompletableFuture::join),
                waitingBy("get", CompletableFuture::get),
                waitingBy("get with a limit", future -> future.get(1, MINUTES)));
    }

    @Test
    void aThreadThatEndsItTooLateChangesNothingAndRunsNoContinuation() {
        addTwoStages(
                awaited,
                () -> elsewhere(() -> {
                    assertThat(awaited.cancel(false)).isFalse();
                    assertThat(awaited.complete("late")).isFalse();
                    assertThat(awaited.completeExceptionally(boom)).isFalse();
                }));

        load.complete("row");

        assertThat(awaited).isCompletedWithValue("row");
        assertThat(log).containsExactly(Threads.name(), Threads.name());
    }

    @Test
    void aWaitingThreadIsWokenWhenTheWorldCloses() {
        FutureTask<String> waiter = startWaiting(awaited::join);

        world.close();

        assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> resultOf(waiter));
        assertThat(awaited.cancel(false)).isTrue();
    }

    @Test
    void aWaitingThreadIsWokenHoweverTheFutureEnds() {
        FutureTask<String> waiter = startWaiting(awaited::join);

        awaited.completeAsync(() -> "fallback", Runnable::run);

        assertThat(resultOf(waiter)).isEqualTo("fallback");
    }

    @Test
    void aWaitCanTimeOutOrBeInterrupted() {
        assertThatThrownBy(() -> awaited.get(1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        Thread.currentThread().interrupt();
        assertThatThrownBy(awaited::get).isInstanceOf(InterruptedException.class);

        assertThat(awaited).isNotDone();
    }

    @Test
    void theWorldsOwnThreadIsToldThatItWouldWaitForEver() {
        CompletableFuture<String> submitted = world.submit(() -> "done");

        assertThatThrownBy(awaited::join)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("wait for ever");
        assertThatThrownBy(submitted::get)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("wait for ever");

        world.tick();
        assertThat(submitted.join()).isEqualTo("done");
    }

    @Test
    void anotherThreadMayEndItFirst() {
        CompletableFuture<String> other = world.root().await(load);
        assertThatIllegalArgumentException().isThrownBy(() -> other.completeExceptionally(null));

        assertThat(askElsewhere(() -> awaited.complete("fallback"))).isTrue();
        assertThat(askElsewhere(() -> other.completeExceptionally(boom))).isTrue();
        load.complete("row");

        assertThat(awaited).isCompletedWithValue("fallback");
        assertThatThrownBy(other::join).cause().isSameAs(boom);
    }

    private DynamicTest waitingBy(String name, Wait wait) {
        return dynamicTest(name, () -> {
            log.clear();
            var source = new CompletableFuture<String>();
            CompletableFuture<String> future = world.root().await(source);
            var waiter = new CompletableFuture<FutureTask<String>>();
            Thread owner = Thread.currentThread();
            addTwoStages(future, () -> {
                if (Thread.currentThread() == owner) {
                    resultOf(waiter.join());
                }
            });
            waiter.complete(startWaiting(() -> wait.on(future)));

            source.complete("row");

            assertThat(resultOf(waiter.join())).isEqualTo("row");
            assertThat(log).containsExactly(Threads.name(), Threads.name());
        });
    }

    /** While the first to run is busy with {@code meanwhile}, the second is there for another thread to take. */
    private void addTwoStages(CompletableFuture<?> future, Runnable meanwhile) {
        for (int i = 0; i < 2; i++) {
            world.observe(future.thenRun(() -> {
                log.add(Threads.name());
                meanwhile.run();
            }));
        }
    }

    private static FutureTask<String> startWaiting(Callable<String> wait) {
        var task = new FutureTask<>(wait);
        Thread thread = Threads.start(task);
        Threads.waitUntil(() -> LockSupport.getBlocker(thread) != null);
        return task;
    }
}
