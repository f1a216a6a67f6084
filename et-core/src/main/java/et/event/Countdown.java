package et.event;

import et.core.internal.Promise;

/** The handlers that a {@code publishAsync} still waits for. The publish itself counts as one. */
final class Countdown {
    private final Promise<Void> promise;
    private int unfinished = 1;

    Countdown(Promise<Void> promise) {
        this.promise = promise;
    }

    void add() {
        unfinished++;
    }

    void done() {
        if (--unfinished == 0) {
            promise.complete(null);
        }
    }
}
