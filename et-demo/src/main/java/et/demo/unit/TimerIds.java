package et.demo.unit;

/** One list for the whole program, so that no two timers take the same id. */
public final class TimerIds {
    public static final int ACCEPT_TIMEOUT = 1;
    public static final int MOVE = 2;
    public static final int POISON = 3;
    public static final int SWING = 4;
    public static final int BUFF_END = 5;

    private TimerIds() {}
}
