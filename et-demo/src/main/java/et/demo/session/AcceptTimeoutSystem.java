package et.demo.session;

import et.demo.unit.TimerIds;
import et.system.AwakeSystem;
import et.system.DestroySystem;
import et.system.ObjectSystem;
import et.timer.TimerComponent;

@ObjectSystem
final class AcceptTimeoutSystem implements AwakeSystem<AcceptTimeout>, DestroySystem<AcceptTimeout> {
    private final TimerComponent timers;

    AcceptTimeoutSystem(TimerComponent timers) {
        this.timers = timers;
    }

    @Override
    public void awake(AcceptTimeout self) {
        self.timer = timers.newOnceTimer(timers.now() + AcceptTimeout.MILLIS, TimerIds.ACCEPT_TIMEOUT, self);
    }

    @Override
    public void destroy(AcceptTimeout self) {
        // ET's habit, and harmless: the timer has ended already, because its argument was this entity.
        timers.remove(self.timer);
    }
}
