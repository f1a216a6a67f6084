package et.demo.session;

import et.demo.unit.TimerIds;
import et.event.Invoke;
import et.timer.ATimer;

@Invoke(TimerIds.ACCEPT_TIMEOUT)
final class DropSilentSession extends ATimer<AcceptTimeout> {
    @Override
    protected void run(AcceptTimeout self) {
        Session session = self.parent(Session.class);
        session.publish(new AcceptTimedOut(session));
        session.dispose();
    }
}
