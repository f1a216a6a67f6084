package et.reactive;

import et.core.Entity;
import et.core.internal.Code;
import et.core.internal.Kernel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collector of a {@link ReactiveSystem}, which it has while it is active and belongs to a world. */
final class Collecting {
    private @Nullable Kernel kernel;
    private @Nullable Code code;
    private List<Trigger> triggers = List.of();
    private @Nullable EntityCollector collector;
    private boolean active = true;

    void bind(Kernel home, @Nullable Code generation, List<Trigger> wanted) {
        if (kernel != null && kernel != home && !kernel.isClosed()) {
            throw new IllegalStateException("it is at work in another world, and each world needs its own instance");
        }
        stop();
        kernel = home;
        code = generation;
        triggers = wanted;
        setActive(active);
    }

    void unbind(Kernel home, @Nullable Code generation) {
        if (kernel == home && code == generation) {
            stop();
            kernel = null;
            code = null;
        }
    }

    void setActive(boolean wanted) {
        if (kernel != null) {
            kernel.checkThread(wanted ? "ReactiveSystem.activate" : "ReactiveSystem.deactivate");
            if (!wanted) {
                stop();
            } else if (collector == null) {
                collector = new EntityCollector(kernel, triggers, code);
            }
        }
        active = wanted;
    }

    void inherit(Collecting older) {
        if (collector != null && older.collector != null) {
            collector.inherit(older.collector);
        }
    }

    List<Entity> drain(String call) {
        if (kernel != null) {
            kernel.checkThread(call);
        }
        return collector == null ? List.of() : collector.drain();
    }

    private void stop() {
        if (collector != null) {
            collector.close();
            collector = null;
        }
    }
}
