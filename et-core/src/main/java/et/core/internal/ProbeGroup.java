package et.core.internal;

import et.core.Failure;
import et.core.Scene;
import java.util.List;

/** Several probes as one. */
record ProbeGroup(List<Probe> probes) implements Probe {
    @Override
    public void frameStarted() {
        probes.forEach(Probe::frameStarted);
    }

    @Override
    public void phaseEnded(Phase phase) {
        probes.forEach(probe -> probe.phaseEnded(phase));
    }

    @Override
    public void frameEnded() {
        probes.forEach(Probe::frameEnded);
    }

    @Override
    public void publishStarted(Scene scene, Object event) {
        probes.forEach(probe -> probe.publishStarted(scene, event));
    }

    @Override
    public boolean keepsEvents() {
        return probes.stream().anyMatch(Probe::keepsEvents);
    }

    @Override
    public void publishEnded(boolean heard) {
        probes.forEach(probe -> probe.publishEnded(heard));
    }

    @Override
    public void callStarted(String kind, String handler) {
        probes.forEach(probe -> probe.callStarted(kind, handler));
    }

    @Override
    public void callEnded() {
        probes.forEach(Probe::callEnded);
    }

    @Override
    public void failed(Failure failure) {
        probes.forEach(probe -> probe.failed(failure));
    }
}
