package et.timer;

import java.util.Arrays;
import java.util.BitSet;

/** Sorts timers roughly by deadline, so that adding and removing take constant time and a pass meets only due ones. */
final class Wheel {
    /*
     * Read a time as eight digits of one byte. A timer sits at the level of the highest digit in which its
     * deadline differs from the wheel's time, in the bucket of that digit. So:
     *
     * - The lowest bucket in use holds the earliest timers, and a jump of the clock skips all empty ones.
     * - When the time enters a bucket's range, its timers fall to lower levels: at most seven times each.
     * - A timer's bucket follows from its deadline.
     *
     * A bucket has no order, since a pass sorts what is due. Removing a timer only counts its ticket as stale,
     * and a bucket is swept when half of it is. Finding the ticket at once would wait for memory on each
     * removal, where a sweep has many reads under way together.
     */
    private static final int DIGIT_BITS = 8;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int BUCKETS = DIGITS * Long.SIZE / DIGIT_BITS;

    private static final long NO_TICKET = 0;

    private final TimerStore store;
    private final long[][] buckets = new long[BUCKETS][];
    private final int[] sizes = new int[BUCKETS];
    private final int[] stale = new int[BUCKETS];
    private final BitSet inUse = new BitSet(BUCKETS);
    private final SpareArrays spares = new SpareArrays();
    private long time;

    Wheel(TimerStore store, long time) {
        this.store = store;
        this.time = time;
        Arrays.fill(buckets, SpareArrays.EMPTY);
    }

    void add(int slot, long deadline) {
        store.setInWheel(slot, true);
        file(store.ticket(slot), deadline);
    }

    private void file(long ticket, long deadline) {
        int bucket = bucketOf(deadline);
        int position = sizes[bucket]++;
        if (position == 0) {
            inUse.set(bucket);
        }
        if (position == buckets[bucket].length) {
            buckets[bucket] = spares.grow(buckets[bucket]);
        }
        buckets[bucket][position] = ticket;
    }

    /** For a timer that is about to be freed or armed anew. It does nothing if a pass has taken the timer out. */
    void remove(int slot) {
        if (store.isInWheel(slot)) {
            int bucket = bucketOf(store.deadline(slot));
            if (++stale[bucket] * 2 > sizes[bucket]) {
                sweep(bucket, store.ticket(slot));
            }
        }
    }

    /** Moves what is due at {@code now} to the queue. */
    void advance(long now, DueQueue due) {
        long before = time;
        time = now;
        int bucket = inUse.nextSetBit(0);
        while (bucket >= 0 && startOf(bucket, before) <= now) {
            // Only a bucket whose range holds the new time sends timers down, so every later one is still to come.
            int following = inUse.nextSetBit(bucket + 1);
            empty(bucket, due);
            bucket = following;
        }
        spares.trim(store.size());
    }

    private void empty(int bucket, DueQueue due) {
        long[] tickets = buckets[bucket];
        int size = keepCurrent(bucket, NO_TICKET);
        sizes[bucket] = 0;
        inUse.clear(bucket);
        for (int i = 0; i < size; i++) {
            int slot = TimerStore.slotIn(tickets[i]);
            long deadline = store.deadline(slot);
            if (deadline <= time) {
                store.setInWheel(slot, false);
                due.add(slot, deadline, store.sequence(slot));
            } else {
                file(tickets[i], deadline);
            }
        }
        buckets[bucket] = spares.release(tickets);
    }

    private void sweep(int bucket, long leaving) {
        long[] tickets = buckets[bucket];
        int size = keepCurrent(bucket, leaving);
        sizes[bucket] = size;
        inUse.set(bucket, size > 0);
        if (size < tickets.length / 8 && tickets.length > SpareArrays.SMALL) {
            buckets[bucket] = Arrays.copyOf(tickets, tickets.length / 2);
            spares.trim(store.size());
        }
    }

    /** Moves the current tickets to the front, and counts them. No branch waits on a read, so the reads overlap. */
    private int keepCurrent(int bucket, long leaving) {
        long[] tickets = buckets[bucket];
        int kept = 0;
        for (int i = 0; i < sizes[bucket]; i++) {
            long ticket = tickets[i];
            tickets[kept] = ticket;
            kept += ticket == leaving ? 0 : store.countIfCurrent(ticket);
        }
        stale[bucket] = 0;
        return kept;
    }

    /** A deadline that has passed counts as the wheel's own time. */
    private int bucketOf(long deadline) {
        long at = Math.max(deadline, time);
        int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros((at ^ time) | 1)) / DIGIT_BITS;
        return level * DIGITS + ((int) (unsigned(at) >>> (level * DIGIT_BITS)) & (DIGITS - 1));
    }

    private static long startOf(int bucket, long time) {
        int shift = bucket / DIGITS * DIGIT_BITS;
        long higherDigits = (unsigned(time) >>> shift) & -DIGITS;
        return unsigned((higherDigits | bucket % DIGITS) << shift);
    }

    /** Flips the sign bit, so that the digits of times before 1970 sort first. It undoes itself. */
    private static long unsigned(long time) {
        return time ^ Long.MIN_VALUE;
    }
}
