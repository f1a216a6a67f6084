package et.timer;

import et.core.Scene;
import et.core.internal.EventPort;
import et.core.internal.Promise;

/** What a timer does in place of an invoke. It stands where the arguments would, and no user can make one. */
abstract class Action {
    abstract void fire();

    /** For failures and tools. */
    abstract Object handler();

    /** The timer has ended without firing. */
    void dropped() {}

    static final class Run extends Action {
        private final Runnable lambda;

        Run(Runnable lambda) {
            this.lambda = lambda;
        }

        @Override
        void fire() {
            lambda.run();
        }

        @Override
        Object handler() {
            return lambda;
        }
    }

    static final class Publish extends Action {
        private final EventPort events;
        private final Scene scene;
        private final Object parcel;

        Publish(EventPort events, Scene scene, Object parcel) {
            this.events = events;
            this.scene = scene;
            this.parcel = parcel;
        }

        @Override
        void fire() {
            events.deliver(scene, parcel);
        }

        @Override
        Object handler() {
            return "TimerComponent.publishAfter";
        }

        @Override
        void dropped() {
            events.abandon(parcel);
        }
    }

    static final class Wait extends Action {
        final long firstFrame;
        private final Promise<Void> promise;

        Wait(Promise<Void> promise, long firstFrame) {
            this.promise = promise;
            this.firstFrame = firstFrame;
        }

        @Override
        void fire() {
            promise.complete(null);
        }

        @Override
        Object handler() {
            return "TimerComponent.waitAsync";
        }

        @Override
        void dropped() {
            promise.cancel();
        }
    }
}
