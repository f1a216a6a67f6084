package et.event;

import et.core.Entity;
import et.core.Scene;
import et.core.internal.Access;
import et.core.internal.Code;
import et.core.internal.Kernel;
import et.core.internal.Probe;
import et.core.internal.Promise;
import et.core.internal.Tie;
import et.core.internal.Ties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A listener that was subscribed while the world ran. */
final class RuntimeListener extends Listener implements Subscription {
    /** All that belongs to the user, so that closing lets go of it in one step. {@code next} is set for a future. */
    record Callback(
            Consumer<?> action,
            @Nullable Predicate<?> filter,
            @Nullable Executor executor,
            boolean once,
            @Nullable Promise<?> next) {}

    private final Kernel kernel;
    private volatile @Nullable Callback callback;
    /** It is used up, but its executor has not run it yet, and closing can still prevent that. */
    private volatile boolean lastCallWaiting;

    private @Nullable Scene scene;
    private @Nullable Code code;
    private @Nullable Bond bonds;

    RuntimeListener(
            Dispatcher dispatcher,
            Keys keys,
            int order,
            @Nullable Scene scene,
            @Nullable Entity owner,
            Callback callback) {
        super(keys, order, dispatcher.nextRank());
        kernel = dispatcher.kernel;
        this.scene = scene;
        this.callback = callback;
        code = kernel.scope();
        if (scene != null) {
            bindTo(Access.CORE.ties(scene));
        }
        if (owner != null) {
            bindTo(Access.CORE.ties(owner));
        }
        if (code != null) {
            bindTo(code.ties);
        }
    }

    @Override
    public boolean isActive() {
        return callback != null;
    }

    @Override
    public void close() {
        if (isActive() || lastCallWaiting) {
            kernel.checkThread("Subscription.close");
            end();
        }
    }

    void end() {
        Callback ended = callback;
        leave();
        if (ended != null && ended.next != null) {
            ended.next.cancel();
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The topic holds only listeners that take its class.
    boolean deliver(Scene where, Object event, Delivery delivery) {
        Callback wanted = callback;
        if (wanted == null || (scene != null && scene != where) || isAboutToBeCancelled(wanted)) {
            return false;
        }
        if (wanted.filter != null && !(passes((Predicate<Object>) wanted.filter, event, delivery) && isActive())) {
            return false;
        }
        if (wanted.once && wanted.executor != null) {
            lastCallWaiting = true;
            stopListening();
        } else if (wanted.once) {
            leave();
            if (wanted.next != null) {
                delivery.keepFromPool();
            }
        }
        Consumer<Object> action = (Consumer<Object>) wanted.action;
        Probe probe = kernel.beginCall("listener", action);
        try {
            if (wanted.executor == null) {
                action.accept(event);
            } else {
                handOver(wanted.executor, action, wanted.once, event, delivery.prolong());
            }
        } catch (Throwable thrown) {
            delivery.fail(action, event, thrown);
        } finally {
            kernel.endCall(probe);
        }
        return true;
    }

    @Override
    Object callback() {
        Callback current = callback;
        return current == null ? "a closed listener" : current.action;
    }

    @Override
    @Nullable
    Code code() {
        return code;
    }

    /** The futures of a scene or owner are cancelled one by one, and a callback of the first may publish. */
    private boolean isAboutToBeCancelled(Callback wanted) {
        return wanted.next != null && (!wanted.next.isWanted() || (scene != null && kernel.hasLost(scene)));
    }

    private static boolean passes(Predicate<Object> filter, Object event, Delivery delivery) {
        try {
            return filter.test(event);
        } catch (Throwable thrown) {
            delivery.fail(filter, event, thrown);
            return false;
        }
    }

    private void handOver(
            Executor executor, Consumer<Object> action, boolean usedUp, Object event, Consumer<Boolean> finished) {
        CompletableFuture<Boolean> task;
        try {
            task = CompletableFuture.supplyAsync(() -> callUnlessClosed(action, event), executor);
        } catch (RuntimeException refused) {
            kernel.failures.report(action, event, refused);
            task = CompletableFuture.completedFuture(true);
        }
        kernel.async.begin();
        kernel.async.whenDone(task, action, (failed, outOfMemory) -> {
            kernel.async.finish();
            if (usedUp) {
                leave();
            }
            finished.accept(
                    kernel.async.reportUnlessCancelled(action, event, outOfMemory) || Boolean.TRUE.equals(failed));
        });
    }

    /** Returns whether it failed. A failed stage would pass a CancellationException off as its own cancellation. */
    private boolean callUnlessClosed(Consumer<Object> action, Object event) {
        try {
            if (lastCallWaiting || isActive()) {
                lastCallWaiting = false;
                action.accept(event);
            }
            return false;
        } catch (Throwable thrown) {
            kernel.failures.report(action, event, thrown);
            return true;
        }
    }

    private void stopListening() {
        callback = null;
        scene = null;
        code = null;
        Topic.remove(this);
    }

    private void leave() {
        lastCallWaiting = false;
        stopListening();
        for (; bonds != null; bonds = bonds.sibling) {
            bonds.untie();
        }
    }

    private void bindTo(Ties holder) {
        bonds = new Bond(bonds);
        holder.add(bonds);
    }

    private final class Bond extends Tie {
        final @Nullable Bond sibling;

        Bond(@Nullable Bond sibling) {
            this.sibling = sibling;
        }

        @Override
        protected void end() {
            RuntimeListener.this.end();
        }

        @Override
        protected boolean runsCallbacks() {
            Callback current = callback;
            return current != null && current.next != null;
        }
    }
}
