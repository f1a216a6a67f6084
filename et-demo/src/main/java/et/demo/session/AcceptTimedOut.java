package et.demo.session;

/** A session has stayed silent for too long, and is about to be disposed. */
public record AcceptTimedOut(Session session) {}
