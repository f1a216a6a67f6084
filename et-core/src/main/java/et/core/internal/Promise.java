package et.core.internal;

import et.core.Entity;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The framework's end of a future that it gave out. It is cancelled when its owner, or else the world, ends. */
public final class Promise<T> extends Tie {
    private final Kernel kernel;
    private final OneWinnerFuture<T> future;
    private final long ownerStay;
    private @Nullable Entity owner;
    private @Nullable Runnable cleanup;
    private volatile boolean released;

    @SuppressWarnings("FutureReturnValueIgnored") // Only there to notice that a user has cancelled or completed it.
    public Promise(Kernel kernel, @Nullable Entity owner) {
        this.kernel = kernel;
        this.owner = owner;
        future = new OneWinnerFuture<>(kernel);
        ownerStay = owner == null ? 0 : owner.instanceId();
        (owner == null ? kernel.async.ownerless : Access.CORE.ties(owner)).add(this);
        future.handle((value, error) -> released || kernel.async.onWorldThread(this::release));
    }

    public CompletableFuture<T> future() {
        return future;
    }

    /** Sets what to undo, on the world's thread, however the future ends. */
    public void onRelease(Runnable cleanup) {
        this.cleanup = cleanup;
    }

    /** An owner's ties end one by one, and a callback of the first may try to complete the second. */
    public boolean isWanted() {
        Entity entity = owner;
        return !future.isDone() && (entity == null || (!entity.isDisposed() && entity.instanceId() == ownerStay));
    }

    public void complete(@Nullable T value) {
        settle(value, null, "");
    }

    /** Completes the future. A failure that it can no longer take is reported in {@code handler}'s name. */
    @SuppressWarnings("NullAway") // A future's value may be null.
    public void settle(@Nullable T value, @Nullable Throwable error, Object handler) {
        boolean wanted = isWanted();
        release();
        boolean taken = wanted && (error == null ? future.complete(value) : future.completeExceptionally(error));
        if (!taken) {
            future.cancel(false);
            kernel.async.reportUnlessCancelled(handler, null, error);
        }
    }

    public void cancel() {
        if (!released) {
            release();
            future.cancel(false);
        }
    }

    @Override
    protected void end() {
        cancel();
    }

    @Override
    protected boolean runsCallbacks() {
        return true;
    }

    private void release() {
        Runnable undo = cleanup;
        released = true;
        cleanup = null;
        owner = null;
        untie();
        if (undo != null) {
            undo.run();
        }
    }
}
