package et.inspect;

import et.core.internal.Kernel;
import et.core.internal.Part;
import et.core.internal.Probe;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Ties a tool to a world, from any thread, until either of them closes. It is the tool's gate before each frame. */
final class Attachment implements Part, BooleanSupplier {
    /** The name under which a probe sees the task that attaches it. */
    static final String OWN_TASK = Attachment.class.getName() + "::lambda";

    final Reads reads;
    final Pause pause = new Pause();

    private final Kernel kernel;
    private final Probe probe;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Runnable onClose = () -> {};
    private boolean probing;

    Attachment(Kernel kernel, Probe probe) {
        this.kernel = kernel;
        this.probe = probe;
        this.reads = new Reads(kernel.owner);
    }

    /** Runs {@code onClose} once, at the end, even if the world turns out to be closed already. */
    void open(Runnable onClose) {
        this.onClose = onClose;
        kernel.addPart(this);
        kernel.addGate(this);
        if (kernel.isClosed()) {
            close();
            throw new IllegalStateException("The world is closed, so there is nothing to watch. Start a new world.");
        }
        if (kernel.isOwnerThread()) {
            startProbing();
        } else {
            // A frame may be past its gates already, and about to run what the caller sends next.
            kernel.inbox.resume(this::startProbing);
        }
    }

    @Override
    public boolean getAsBoolean() {
        if (closed.get()) {
            leave();
            return true;
        }
        startProbing();
        reads.serve();
        return pause.admitFrame();
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        reads.close();
        kernel.removePart(this);
        if (kernel.isOwnerThread()) {
            leave();
        }
        onClose.run();
    }

    private void startProbing() {
        if (!probing && !closed.get()) {
            probing = true;
            kernel.addProbe(probe);
        }
    }

    private void leave() {
        kernel.removeProbe(probe);
        kernel.removeGate(this);
    }
}
