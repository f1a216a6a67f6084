package et.core.internal;

import et.core.Entity;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings the outcome of async work back to the world's thread. */
public final class Async {
    private final Kernel kernel;

    /** The promises that have no owner, and so end with the world. */
    final Ties ownerless = new Ties();

    /** Other threads read it while the world closes. */
    private final AtomicInteger unfinished = new AtomicInteger();

    Async(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Runs a step on the world's thread: now if that is this one. False if the world has closed meanwhile. */
    public boolean onWorldThread(Runnable step) {
        if (!kernel.isOwnerThread()) {
            return kernel.inbox.resume(step);
        }
        kernel.enter();
        try {
            step.run();
        } finally {
            kernel.exit();
        }
        return true;
    }

    /** Hands a stage's outcome to {@code action} on the world's thread. A failure too late for that is logged. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage that handle returns has nothing more to tell.
    public <T> void whenDone(
            CompletionStage<T> stage, Object handler, BiConsumer<@Nullable T, @Nullable Throwable> action) {
        stage.handle((value, thrown) -> {
            Throwable error = unwrap(thrown);
            try {
                if (!onWorldThread(() -> action.accept(value, error))) {
                    reportUnlessCancelled(handler, null, error);
                }
            } catch (OutOfMemoryError fatal) {
                // The stage would swallow it, so the next frame throws it.
                kernel.inbox.resume(() -> {
                    throw fatal;
                });
            }
            return null;
        });
    }

    /** Reports a stage's failure, and makes a graceful close wait for it. {@code then} is told whether it failed. */
    public void observe(CompletionStage<?> stage, Object handler, @Nullable Object subject, Consumer<Boolean> then) {
        begin();
        whenDone(stage, handler, (value, error) -> {
            finish();
            then.accept(reportUnlessCancelled(handler, subject, error));
        });
    }

    public <T> CompletableFuture<T> await(Entity owner, CompletionStage<T> stage) {
        Promise<T> promise = new Promise<>(kernel, owner);
        String handler = "A stage awaited by " + Names.of(owner.getClass());
        whenDone(stage, handler, (value, error) -> promise.settle(value, error, handler));
        return promise.future();
    }

    public boolean reportUnlessCancelled(Object handler, @Nullable Object subject, @Nullable Throwable error) {
        if (error == null || error instanceof CancellationException) {
            return false;
        }
        kernel.failures.report(handler, subject, error);
        return true;
    }

    /** Brackets, with {@link #finish}, work that a graceful close waits for. */
    public void begin() {
        unfinished.incrementAndGet();
    }

    public void finish() {
        unfinished.decrementAndGet();
    }

    public int unfinished() {
        return unfinished.get();
    }

    public void cancelOwnerless() {
        ownerless.end();
    }

    private static @Nullable Throwable unwrap(@Nullable Throwable thrown) {
        return thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
    }
}
