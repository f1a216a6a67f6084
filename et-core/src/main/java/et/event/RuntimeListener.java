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
        if (isActive()) {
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
        if (wanted == null || (scene != null && scene != where)) {
            return false;
        }
        if (wanted.filter != null && !(passes((Predicate<Object>) wanted.filter, event, delivery) && isActive())) {
            return false;
        }
        if (wanted.once) {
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
        CompletableFuture<Void> task;
        try {
            task = CompletableFuture.runAsync(
                    () -> {
                        if (usedUp || isActive()) {
                            action.accept(event);
                        }
                    },
                    executor);
        } catch (RuntimeException refused) {
            task = CompletableFuture.failedFuture(refused);
        }
        kernel.async.observe(task, action, event, finished);
    }

    private void leave() {
        callback = null;
        scene = null;
        code = null;
        Topic.remove(this);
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
