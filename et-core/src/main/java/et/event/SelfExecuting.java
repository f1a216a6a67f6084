package et.event;

import et.core.Failure;
import et.core.Scene;

/** An event that handles itself, before any handler or listener does. */
public interface SelfExecuting {
    /** What it throws is a {@link Failure}, and the handlers still run. */
    void execute(Scene scene);
}
