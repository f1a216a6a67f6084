package et.demo.battle;

/** What happened to the subject of a game event. */
enum EventType {
    HIT(1),
    HURT(2),
    KILL(3);

    private final int id;

    EventType(int id) {
        this.id = id;
    }

    int id() {
        return id;
    }
}
