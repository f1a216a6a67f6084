package et.demo.server;

import et.core.Scene;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;

/** The protocol: {@code LOGIN name}, {@code LOOT gold} and {@code QUIT}. */
@Event(Gate.class)
final class Commands extends AEvent<Connection.Received> {
    private final Accounts accounts;

    Commands(Accounts accounts) {
        this.accounts = accounts;
    }

    @Override
    protected void run(Scene gate, Connection.Received received) {
        if (!(gate.getChild(received.connectionId()) instanceof Session session)) {
            return;
        }
        String line = received.line();
        String argument = line.substring(line.indexOf(' ') + 1);
        if (line.matches("LOGIN \\w+")) {
            accounts.logIn(session, argument);
        } else if (line.matches("LOOT \\d{1,6}")) {
            loot(session, Long.parseLong(argument));
        } else if (line.equals("QUIT")) {
            session.dispose();
        } else {
            session.connection().send("ERROR say LOGIN name, LOOT gold or QUIT");
        }
    }

    private static void loot(Session session, long gold) {
        if (session.playerId() == 0) {
            session.connection().send("ERROR log in first");
        } else {
            EventSystem.of(session.meadow()).post(session.meadow(), new Meadow.Loot(session.playerId(), gold));
        }
    }
}
