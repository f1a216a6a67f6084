package et.demo.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;

/** Stands in for a database. It answers on a thread of its own, and a later read can overtake a write. */
final class Store {
    private static final long READ_MILLIS = 20;
    private static final long WRITE_MILLIS = 200;

    private final Map<String, Long> goldByName = new ConcurrentSkipListMap<>();
    private volatile CompletableFuture<?> available = CompletableFuture.completedFuture(true);

    CompletableFuture<Long> load(String name) {
        return available.thenApplyAsync(ready -> goldByName.getOrDefault(name, 0L), after(READ_MILLIS));
    }

    CompletableFuture<Void> save(String name, long gold) {
        return available.thenRunAsync(() -> goldByName.put(name, gold), after(WRITE_MILLIS));
    }

    /** Requests from now on wait for {@code recovery}, and fail if it does. */
    void stallUntil(CompletableFuture<?> recovery) {
        available = recovery;
    }

    @Override
    public String toString() {
        return goldByName.toString();
    }

    private static Executor after(long millis) {
        return CompletableFuture.delayedExecutor(millis, MILLISECONDS);
    }
}
