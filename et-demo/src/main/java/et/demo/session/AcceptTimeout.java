package et.demo.session;

import et.core.ComponentOf;
import et.core.Entity;

/** Stays on a session until it has logged in. */
@ComponentOf(Session.class)
public final class AcceptTimeout extends Entity {
    public static final long MILLIS = 500;

    long timer;
}
