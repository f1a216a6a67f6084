package et.timer;

import et.core.internal.Tie;
import org.jspecify.annotations.Nullable;

/** The payload of a timer that has an owner or repeats. Any other timer's payload is just its arguments. */
class Timer extends Tie {
    final @Nullable Object args;
    int slot;
    private final Timers timers;

    Timer(Timers timers, @Nullable Object args) {
        this.timers = timers;
        this.args = args;
    }

    @Nullable
    Repeat repeat() {
        return null;
    }

    @Override
    protected final void end() {
        timers.removeAt(slot);
    }

    /** A class of its own, so that the far more common once timer stays at 32 bytes. */
    static final class Repeating extends Timer {
        private final Repeat repeat;

        Repeating(Timers timers, @Nullable Object args, Repeat repeat) {
            super(timers, args);
            this.repeat = repeat;
        }

        @Override
        Repeat repeat() {
            return repeat;
        }
    }
}
