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
     * - A timer's bucket follows from its deadline, so only its position there is stored.
     *
     * A bucket has no order, since a pass sorts what is due. Removing moves the last entry into the gap.
     * Cancelled timers leave in batches, so that the caller does not wait for those cache misses one by one.
     */
    private static final int DIGIT_BITS = 8;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int BUCKETS = DIGITS * Long.SIZE / DIGIT_BITS;

    private final TimerStore store;
    private final int[][] buckets = new int[BUCKETS][];
    private final int[] sizes = new int[BUCKETS];
    private final BitSet inUse = new BitSet(BUCKETS);
    private final SpareArrays spares = new SpareArrays();
    private final int[] leaving = new int[64];
    private int leavingCount;
    private long time;

    Wheel(TimerStore store, long time) {
        this.store = store;
        this.time = time;
        Arrays.fill(buckets, SpareArrays.EMPTY);
    }

    void add(int slot, long deadline) {
        int bucket = bucketOf(deadline);
        int position = sizes[bucket]++;
        if (position == 0) {
            inUse.set(bucket);
        }
        if (position == buckets[bucket].length) {
            buckets[bucket] = spares.grow(buckets[bucket]);
        }
        buckets[bucket][position] = slot;
        store.setPosition(slot, position);
    }

    /** Does nothing to a timer that a pass has taken out already. */
    void remove(int slot) {
        int position = store.position(slot);
        if (position == TimerStore.NOT_IN_WHEEL) {
            return;
        }
        int bucket = bucketOf(store.deadline(slot));
        int[] slots = buckets[bucket];
        int last = --sizes[bucket];
        slots[position] = slots[last];
        store.setPosition(slots[last], position);
        if (last == 0) {
            inUse.clear(bucket);
        }
        if (last < slots.length / 8 && slots.length > SpareArrays.SMALL) {
            buckets[bucket] = Arrays.copyOf(slots, slots.length / 2);
            spares.trim(store.size());
        }
    }

    /** Removes a disarmed timer and releases its slot, by the next pass at the latest. */
    void discard(int slot) {
        leaving[leavingCount++] = slot;
        if (leavingCount == leaving.length) {
            removeLeaving();
        }
    }

    /** Moves what is due at {@code now} to the queue. */
    void advance(long now, DueQueue due) {
        removeLeaving();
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

    private void removeLeaving() {
        while (leavingCount > 0) {
            int slot = leaving[--leavingCount];
            remove(slot);
            store.release(slot);
        }
    }

    private void empty(int bucket, DueQueue due) {
        int[] slots = buckets[bucket];
        int size = sizes[bucket];
        sizes[bucket] = 0;
        inUse.clear(bucket);
        for (int i = 0; i < size; i++) {
            int slot = slots[i];
            long deadline = store.deadline(slot);
            if (deadline <= time) {
                store.setPosition(slot, TimerStore.NOT_IN_WHEEL);
                due.add(slot, deadline, store.sequence(slot));
            } else {
                add(slot, deadline);
            }
        }
        buckets[bucket] = spares.release(slots);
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
