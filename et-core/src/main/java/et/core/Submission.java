package et.core;

import et.core.internal.Inbox;
import et.core.internal.Kernel;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** A task in the inbox whose outcome goes to a future. */
record Submission<T>(Callable<T> task, CompletableFuture<T> future, Kernel kernel) implements Inbox.Awaited {
    @Override
    public void withdraw() {
        future.cancel(false);
    }

    @Override
    public void run() {
        if (future.isDone()) {
            return;
        }
        try {
            future.complete(task.call());
        } catch (Throwable thrown) {
            if (!future.completeExceptionally(thrown) || thrown instanceof OutOfMemoryError) {
                kernel.failures.report(task, null, thrown);
            }
        }
    }
}
