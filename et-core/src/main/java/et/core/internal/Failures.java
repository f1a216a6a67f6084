package et.core.internal;

import et.core.Failure;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes what callbacks throw to the world's sink. */
public final class Failures {
    private final Kernel kernel;
    private final FailureLog log = new FailureLog();
    private final Consumer<Failure> sink;
    private boolean inSink;

    Failures(Kernel kernel, @Nullable Consumer<Failure> sink) {
        this.kernel = kernel;
        this.sink = sink != null ? sink : log;
    }

    /** Any thread may call this; the sink runs on the world's. Running out of memory is thrown on. */
    public void report(Object handler, @Nullable Object subject, Throwable cause) {
        if (cause instanceof OutOfMemoryError fatal) {
            throw fatal;
        }
        Failure failure = new Failure(Names.of(handler), subject, cause);
        if (kernel.isOwnerThread()) {
            deliver(failure);
        } else if (!kernel.inbox.resume(() -> deliver(failure))) {
            log.accept(failure);
        }
    }

    /** Logs the repeats that have only been counted. */
    public void flush() {
        log.flush();
    }

    private void deliver(Failure failure) {
        Probe probe = kernel.probe();
        if (probe != null) {
            probe.failed(failure);
        }
        if (inSink) {
            // The sink has set off a callback that failed. Telling it so could go on for ever.
            log.accept(failure);
            return;
        }
        inSink = true;
        kernel.enter();
        try {
            sink.accept(failure);
        } catch (OutOfMemoryError fatal) {
            throw fatal;
        } catch (Throwable thrown) {
            log.accept(failure);
            log.accept(new Failure("The onFailure sink " + Names.of(sink), null, thrown));
        } finally {
            inSink = false;
            kernel.exit();
        }
    }
}
