package et;

import et.core.Failure;
import et.core.internal.Access;
import et.core.internal.Kernel;
import et.core.internal.Names;
import et.core.internal.Probe;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a world does into {@link FlightEvents}. */
final class FlightProbe implements Probe {
    private static final int MESSAGE_LENGTH = 1000;

    private final Kernel kernel;
    private final FlightEvents.Frame frame = new FlightEvents.Frame();
    private final FlightEvents.Failure failure = new FlightEvents.Failure();

    /** One event for each depth of nesting, used again and again, since few calls are slow enough to be written. */
    private final List<FlightEvents.SlowHandler> calls = new ArrayList<>(List.of(new FlightEvents.SlowHandler()));

    private int depth;
    private long phaseStart;

    FlightProbe(Kernel kernel) {
        this.kernel = kernel;
    }

    boolean isWanted() {
        return frame.isEnabled() || failure.isEnabled() || calls.get(0).isEnabled();
    }

    @Override
    public void frameStarted() {
        depth = 0;
        frame.begin();
        phaseStart = System.nanoTime();
    }

    @Override
    public void phaseEnded(Phase phase) {
        long now = System.nanoTime();
        long nanos = now - phaseStart;
        phaseStart = now;
        switch (phase) {
            case INBOX -> frame.inbox = nanos;
            case UPDATE -> frame.update = nanos;
            case TIMERS -> frame.timers = nanos;
            case EXECUTE -> frame.execute = nanos;
            case LATE_UPDATE -> frame.lateUpdate = nanos;
            case CLEANUP -> frame.cleanup = nanos;
        }
    }

    @Override
    public void frameEnded() {
        frame.end();
        frame.frame = kernel.frame;
        frame.entities = Access.CORE.entityCount(kernel.world);
        frame.pendingTimers = kernel.timers.pending();
        frame.commit();
    }

    @Override
    public void callStarted(String kind, String handler) {
        if (depth == calls.size()) {
            calls.add(new FlightEvents.SlowHandler());
        }
        FlightEvents.SlowHandler call = calls.get(depth++);
        call.kind = kind;
        call.handler = handler;
        call.begin();
    }

    @Override
    public void callEnded() {
        if (depth > 0) {
            FlightEvents.SlowHandler call = calls.get(--depth);
            call.end();
            call.frame = kernel.frame;
            call.commit();
        }
    }

    @Override
    public void failed(Failure failed) {
        // A new one, because an event that is never begun keeps the time of its first commit.
        var event = new FlightEvents.Failure();
        if (event.isEnabled()) {
            Object subject = failed.subject();
            event.frame = kernel.frame;
            event.handler = failed.handler();
            event.subject = subject == null ? null : Names.describe(subject);
            event.exception = failed.cause().getClass().getName();
            event.message = messageOf(failed.cause());
            event.commit();
        }
    }

    private static @Nullable String messageOf(Throwable thrown) {
        try {
            String message = thrown.getMessage();
            return message == null ? null : message.substring(0, Math.min(message.length(), MESSAGE_LENGTH));
        } catch (Throwable e) {
            return "(unreadable: " + e.getClass().getName() + ")";
        }
    }
}
