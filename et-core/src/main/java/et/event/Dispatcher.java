package et.event;

import et.core.Scene;
import et.core.internal.EventPort;
import et.core.internal.Inbox;
import et.core.internal.Kernel;
import et.core.internal.Names;
import et.core.internal.Probe;
import et.core.internal.Promise;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Takes an event to its listeners. */
final class Dispatcher implements EventPort {
    final Kernel kernel;
    final Routes routes;
    final EventPool pool;

    private final DepthLimit depthLimit;

    /** Kept here so that senders do not read the kernel, which every publish writes. */
    private final Inbox inbox;

    private Delivery[] deliveries = {};
    private long subscriptions;
    private final AtomicLong dropped = new AtomicLong();

    Dispatcher(Kernel kernel) {
        this.kernel = kernel;
        routes = new Routes(kernel);
        pool = new EventPool(kernel);
        depthLimit = new DepthLimit(kernel);
        inbox = kernel.inbox;
        kernel.events = this;
    }

    @Override
    public void publish(Scene scene, Object event) {
        Channel channel = routes.channel(event.getClass());
        Fanout fanout = channel.fanout;
        int depth = kernel.publishDepth;
        if (fanout == null || depth >= depthLimit.limit || kernel.probe() != null) {
            dispatch(channel, scene, event, leaseFor(channel, event), null);
            return;
        }
        kernel.publishDepth = depth + 1;
        try {
            if (!fanout.deliver(scene, event)) {
                reachedNobody(channel, scene, event, null, null);
            }
        } finally {
            leave(channel, depth);
        }
    }

    CompletableFuture<Void> publishAsync(Scene scene, Object event) {
        Channel channel = routes.channel(event.getClass());
        Lease lease = leaseFor(channel, event);
        Promise<Void> promise = new Promise<>(kernel, null);
        Countdown countdown = new Countdown(promise);
        kernel.enter();
        try {
            dispatch(channel, scene, event, lease, countdown);
        } finally {
            countdown.done();
            kernel.exit();
        }
        return promise.future();
    }

    boolean post(Scene scene, Object event) {
        Lease lease = pool.mayOwn(event) ? pool.claim(event, true) : null;
        boolean accepted = inbox.offer(Inbox.Sender.ANYONE, scene, lease != null ? lease : event);
        if (!accepted && lease != null) {
            lease.unclaim();
        }
        return accepted;
    }

    @Override
    public Object wrap(Object event) {
        Lease lease = routes.channel(event.getClass()).pooled ? pool.claim(event, true) : null;
        return lease != null ? lease : event;
    }

    @Override
    public void deliver(Scene scene, Object parcel) {
        if (kernel.hasLost(scene)) {
            dropped.incrementAndGet();
            abandon(parcel);
            return;
        }
        Object event = unwrap(parcel);
        try {
            if (parcel instanceof Lease lease) {
                dispatch(routes.channel(event.getClass()), scene, event, lease, null);
            } else {
                publish(scene, event);
            }
        } catch (Throwable brokenPolicyOrKey) {
            kernel.failures.report(EventSystem.class, event, brokenPolicyOrKey);
        }
    }

    @Override
    public void abandon(Object parcel) {
        if (parcel instanceof Lease lease) {
            lease.release();
        }
    }

    @Override
    public void tidy() {
        pool.tidy();
    }

    @Override
    public Class<?> eventClass(Object parcel) {
        return unwrap(parcel).getClass();
    }

    @Override
    public List<Class<?>> eventTypes() {
        return routes.eventTypes();
    }

    @Override
    public List<String> handlersOf(Class<?> eventType, int limit) {
        return routes.handlersOf(eventType, limit);
    }

    long droppedCount() {
        return dropped.get();
    }

    long nextRank() {
        return subscriptions++;
    }

    private static Object unwrap(Object parcel) {
        return parcel instanceof Lease lease ? lease.event() : parcel;
    }

    private @Nullable Lease leaseFor(Channel channel, Object event) {
        return channel.pooled ? pool.claim(event, false) : null;
    }

    /** The general path. It takes over the caller's claim on the lease. */
    private void dispatch(
            Channel channel, Scene scene, Object event, @Nullable Lease lease, @Nullable Countdown countdown) {
        int depth = kernel.publishDepth;
        if (depth >= depthLimit.limit) {
            depthLimit.drop(event, lease);
            return;
        }
        Probe probe = kernel.probe();
        if (probe != null) {
            probe.publishStarted(scene, event);
            if (lease != null && probe.keepsEvents()) {
                lease.escape();
            }
        }
        kernel.publishDepth = depth + 1;
        if (lease != null) {
            lease.beginDispatch();
        }
        boolean heard = false;
        try {
            heard = runListeners(channel, scene, event, lease, countdown);
            if (!heard) {
                reachedNobody(channel, scene, event, lease, countdown);
            }
        } catch (Throwable thrown) {
            if (lease != null) {
                lease.escape(); // Whoever hears of the exception may want the event.
            }
            throw thrown;
        } finally {
            if (probe != null) {
                probe.publishEnded(heard);
            }
            if (lease != null) {
                lease.endHandling();
            }
            leave(channel, depth);
        }
    }

    private boolean runListeners(
            Channel channel, Scene scene, Object event, @Nullable Lease lease, @Nullable Countdown countdown) {
        int eventType = 0;
        int childType = 0;
        long subject = 0;
        if (channel.routed) {
            Routed routed = (Routed) event;
            eventType = routed.eventType();
            childType = routed.childType();
            subject = routed.subjectId();
        }
        Delivery delivery = delivery(lease, countdown);
        try {
            for (Topic topic : channel.topics) {
                topic.gather(delivery, eventType, childType, subject);
            }
            if (channel.selfExecuting) {
                executeItself(scene, event, delivery);
            }
            return delivery.run(scene, event) || channel.selfExecuting;
        } finally {
            delivery.reset();
        }
    }

    private void executeItself(Scene scene, Object event, Delivery delivery) {
        Probe probe = kernel.beginCall("event", event.getClass());
        try {
            ((SelfExecuting) event).execute(scene);
        } catch (Throwable thrown) {
            delivery.fail(event.getClass(), event, thrown);
        } finally {
            kernel.endCall(probe);
        }
    }

    private void reachedNobody(
            Channel channel, Scene scene, Object event, @Nullable Lease lease, @Nullable Countdown countdown) {
        if (!routes.unhandled.isEmpty()) {
            Delivery delivery = delivery(lease, countdown);
            try {
                routes.unhandled.gather(delivery, 0, 0, 0);
                delivery.run(scene, event);
            } finally {
                delivery.reset();
            }
        }
        if (channel.needsHandler) {
            throw new IllegalStateException(channel.type.getName() + " reached no handler in " + Names.describe(scene)
                    + ", which its @EventPolicy forbids. Add a handler for that scene, or set allowNoHandler.");
        }
    }

    private Delivery delivery(@Nullable Lease lease, @Nullable Countdown countdown) {
        int depth = kernel.publishDepth - 1;
        if (depth >= deliveries.length) {
            Delivery[] old = deliveries;
            deliveries = new Delivery[depth + 4];
            Arrays.setAll(deliveries, index -> index < old.length ? old[index] : new Delivery(kernel));
        }
        Delivery delivery = deliveries[depth];
        delivery.lease = lease;
        delivery.countdown = countdown;
        return delivery;
    }

    private void leave(Channel channel, int depth) {
        kernel.publishDepth = depth;
        if (depthLimit.limit == 0) {
            depthLimit.unwind(channel.type, depth);
        }
        kernel.settle();
    }
}
