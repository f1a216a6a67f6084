package et.inspect;

import et.core.Failure;
import et.core.Scene;
import et.core.internal.Kernel;
import et.core.internal.Probe;

/** All that an inspector gathers. It lives on the world's thread. Its counts go by name and hold no class. */
final class Statistics implements Probe {
    final FrameHistory frames = new FrameHistory();
    final HandlerTimes handlers = new HandlerTimes();
    final FlowProbe flow = new FlowProbe();
    final RecentFailures failures = new RecentFailures();
    final Listings listings = new Listings();

    private final Kernel kernel;

    Statistics(Kernel kernel) {
        this.kernel = kernel;
    }

    void reset() {
        handlers.clear();
        flow.clear();
        failures.clear();
    }

    @Override
    public void frameStarted() {
        listings.expire();
        handlers.frameStarted();
        flow.frameStarted();
        failures.frameStarted();
        frames.frameStarted();
    }

    @Override
    public void phaseEnded(Phase phase) {
        frames.phaseEnded(phase);
        flow.phaseEnded(phase);
    }

    @Override
    public void frameEnded() {
        frames.frameEnded(kernel.frame, handlers.costliestInFrame());
    }

    @Override
    public void publishStarted(Scene scene, Object event) {
        flow.publishStarted(scene, event);
    }

    @Override
    public void publishEnded(boolean heard) {
        flow.publishEnded(heard);
    }

    @Override
    public void callStarted(String kind, String handler) {
        flow.callStarted(kind, handler);
        handlers.callStarted(kind, handler);
    }

    @Override
    public void callEnded() {
        handlers.callEnded();
        flow.callEnded();
    }

    @Override
    public void failed(Failure failure) {
        handlers.failed(failure.handler());
        long start = System.nanoTime();
        failures.add(failure, kernel.frame);
        handlers.leaveOut(System.nanoTime() - start);
    }
}
