package et.inspect;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Gives each request a thread, for a limited time. The JDK's server reads and writes on that thread with no time-out of
 * its own, so stalled clients would otherwise keep every thread for good. An interrupt closes their connection.
 */
final class Workers implements Executor {
    static final int THREADS = 256;

    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(0, THREADS, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Workers::daemon);
    private final ScheduledThreadPoolExecutor deadlines = new ScheduledThreadPoolExecutor(1, Workers::daemon);
    private final Duration patience;

    Workers(Duration patience) {
        this.patience = patience;
        deadlines.setRemoveOnCancelPolicy(true);
    }

    static Thread daemon(Runnable task) {
        var thread = new Thread(task, "et-inspector");
        thread.setDaemon(true);
        thread.setContextClassLoader(Workers.class.getClassLoader());
        return thread;
    }

    @Override
    public void execute(Runnable request) {
        threads.execute(() -> serve(new FutureTask<>(request, true)));
    }

    void stop() {
        threads.shutdownNow();
        // A request that has just been given its thread may still ask for a deadline.
        deadlines.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        deadlines.shutdownNow();
    }

    private void serve(FutureTask<?> request) {
        Future<?> deadline = deadlines.schedule(() -> request.cancel(true), patience.toNanos(), TimeUnit.NANOSECONDS);
        request.run();
        deadline.cancel(false);
    }
}
