package et;

import et.core.internal.Kernel;
import java.util.function.BooleanSupplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Attaches a {@link FlightProbe} for as long as a Flight Recorder recording wants its events. As a gate it is asked
 * before each frame, and always lets it run.
 */
final class FlightRecording implements BooleanSupplier {
    private final Kernel kernel;
    private @Nullable FlightProbe probe;
    private boolean attached;

    private FlightRecording(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Does nothing on a runtime without {@code jdk.jfr}. */
    static void install(Kernel kernel) {
        if (ModuleLayer.boot().findModule("jdk.jfr").isPresent()) {
            var gate = new FlightRecording(kernel);
            kernel.addGate(gate);
            gate.follow();
        }
    }

    @Override
    public boolean getAsBoolean() {
        follow();
        return true;
    }

    private void follow() {
        // Loading an event class would load much of Flight Recorder, so none is touched until someone else has.
        if (!FlightRecorder.isInitialized()) {
            return;
        }
        if (probe == null) {
            probe = new FlightProbe(kernel);
        }
        if (probe.isWanted() != attached) {
            attached = !attached;
            if (attached) {
                kernel.addProbe(probe);
            } else {
                kernel.removeProbe(probe);
            }
        }
    }
}
