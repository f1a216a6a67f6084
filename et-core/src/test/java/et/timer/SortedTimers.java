package et.timer;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** The rules of the timers, written as plainly as can be: one sorted set, and numbers that cannot overflow. */
final class SortedTimers implements TimerPropertiesTest.Subject {
    private final TreeSet<Entry> armed = new TreeSet<>(
            Comparator.<Entry>comparingLong(entry -> entry.deadline).thenComparingLong(entry -> entry.sequence));
    private final List<Entry> byId = new ArrayList<>();
    private long now;
    private long sequence;

    private static final class Entry {
        TimerPropertiesTest.Op kind;
        long interval;
        int firingsLeft;
        Runnable callback;
        long deadline;
        long sequence;
        boolean inThisPass;
    }

    SortedTimers(long now) {
        this.now = now;
    }

    static long plus(long time, long span) {
        return clamp(big(time).add(big(span)));
    }

    @Override
    public long arm(TimerPropertiesTest.Op kind, long span, int count, Runnable callback) {
        Entry entry = new Entry();
        entry.kind = kind;
        entry.interval = kind == TimerPropertiesTest.Op.FRAME ? 0 : span;
        entry.firingsLeft = count;
        entry.callback = callback;
        put(entry, plus(now, entry.interval), false);
        byId.add(entry);
        return byId.size() - 1;
    }

    @Override
    public boolean remove(long id) {
        return armed.remove(byId.get((int) id));
    }

    @Override
    public boolean reschedule(long id, long tillTime) {
        boolean wasArmed = remove(id);
        if (wasArmed) {
            put(byId.get((int) id), tillTime, false);
        }
        return wasArmed;
    }

    @Override
    public long remainingMillis(long id) {
        Entry entry = byId.get((int) id);
        return armed.contains(entry) ? Math.max(0, clamp(big(entry.deadline).subtract(big(now)))) : -1;
    }

    @Override
    public int pending() {
        return armed.size();
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void tickAt(long time) {
        now = Math.max(now, time);
        armed.forEach(entry -> entry.inThisPass = entry.deadline <= now);
        for (Entry entry = nextInThisPass(); entry != null; entry = nextInThisPass()) {
            armed.remove(entry);
            armAgain(entry);
            entry.callback.run();
        }
    }

    private Entry nextInThisPass() {
        for (Entry entry : armed) {
            if (entry.inThisPass) {
                return entry;
            }
        }
        return null;
    }

    private void armAgain(Entry entry) {
        switch (entry.kind) {
            case REPEATED, FRAME -> put(entry, plus(now, entry.interval), false);
            case FIXED_RATE -> {
                BigInteger missed = big(now).subtract(big(entry.deadline)).divide(big(entry.interval));
                BigInteger ahead = missed.add(BigInteger.ONE).multiply(big(entry.interval));
                put(entry, clamp(big(entry.deadline).add(ahead)), false);
            }
            case COUNTED -> {
                long beat = plus(entry.deadline, entry.interval);
                if (--entry.firingsLeft > 0) {
                    put(entry, beat, beat <= now);
                }
            }
            default -> {}
        }
    }

    private void put(Entry entry, long deadline, boolean inThisPass) {
        entry.deadline = deadline;
        entry.sequence = sequence++;
        entry.inThisPass = inThisPass;
        armed.add(entry);
    }

    private static BigInteger big(long value) {
        return BigInteger.valueOf(value);
    }

    private static long clamp(BigInteger value) {
        return value.min(big(Long.MAX_VALUE)).max(big(Long.MIN_VALUE)).longValueExact();
    }
}
