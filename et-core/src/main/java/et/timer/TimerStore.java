package et.timer;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The armed timers, as numbers in pages of arrays, each known by its slot. */
final class TimerStore {
    /*
     * An object per timer would be copied by the collector again and again while it waits. Here the only
     * reference is the payload, and storing that in an old array is the main cost under G1, which must scan
     * each card that is written. So slots are not reused last-freed-first, which scatters the writes: we
     * fill one page from front to back, and come back to a page only when it has a fair share free.
     *
     * An id is a slot and a stamp that the slot has never had before, so a stale id finds nothing.
     */
    static final int NOT_IN_WHEEL = (1 << 27) - 1;

    private static final int SLOT_BITS = 26;
    private static final int POSITION_BITS = 27;
    private static final long STAMP_MASK = (1L << 37) - 1;
    private static final int PAGE_BITS = 9;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int FAIR_SHARE = PAGE_SIZE / 8;
    private static final int EMPTY_PAGES_KEPT = 32;

    private static final int DEADLINE = 0;
    private static final int SEQUENCE = 1;
    private static final int STAMP_AND_POSITION = 2;
    private static final int WORDS = 3;

    private Page[] pages = new Page[1];
    private final BitSet roomy = new BitSet();
    private final BitSet allocated = new BitSet();
    private int fillingNumber = -1;
    private int emptyPages;
    private int size;
    private long lastSequence;

    int size() {
        return size;
    }

    int take(long deadline, int invokeId, @Nullable Object payload) {
        if (fillingNumber < 0 || pages[fillingNumber].free == 0) {
            turnPage();
        }
        Page page = pages[fillingNumber];
        if (page.free == PAGE_SIZE) {
            emptyPages--;
        }
        int index = page.take();
        long sequence = nextSequence();
        page.words[index * WORDS + DEADLINE] = deadline;
        page.words[index * WORDS + SEQUENCE] = sequence;
        page.words[index * WORDS + STAMP_AND_POSITION] = sequence << POSITION_BITS | NOT_IN_WHEEL;
        page.invokeIds[index] = invokeId;
        page.payloads[index] = payload;
        size++;
        return fillingNumber << PAGE_BITS | index;
    }

    @SuppressWarnings("NullAway") // A page is null only while none of its slots is in use.
    void free(int slot) {
        int number = slot >>> PAGE_BITS;
        Page page = pages[number];
        int index = indexOf(slot);
        page.words[index * WORDS + SEQUENCE] = 0;
        page.words[index * WORDS + STAMP_AND_POSITION] = 0;
        page.payloads[index] = null;
        page.taken[index >>> 6] &= ~(1L << index);
        size--;
        if (++page.free == FAIR_SHARE) {
            roomy.set(number);
        } else if (page.free == PAGE_SIZE && ++emptyPages > EMPTY_PAGES_KEPT && number != fillingNumber) {
            emptyPages--;
            pages[number] = null;
            roomy.clear(number);
            allocated.clear(number);
        }
    }

    /** A new deadline, and a place behind every timer armed so far. */
    void rearm(int slot, long deadline) {
        long[] words = pageOf(slot).words;
        words[indexOf(slot) * WORDS + DEADLINE] = deadline;
        words[indexOf(slot) * WORDS + SEQUENCE] = nextSequence();
    }

    long id(int slot) {
        return word(slot, STAMP_AND_POSITION) >>> POSITION_BITS << SLOT_BITS | slot;
    }

    /** -1 if the id is not that of an armed timer. */
    int slotOf(long id) {
        int slot = (int) id & ((1 << SLOT_BITS) - 1);
        return id >>> SLOT_BITS != 0 && exists(slot) && id(slot) == id ? slot : -1;
    }

    boolean isArmedAs(int slot, long sequence) {
        return exists(slot) && sequence(slot) == sequence;
    }

    long deadline(int slot) {
        return word(slot, DEADLINE);
    }

    long sequence(int slot) {
        return word(slot, SEQUENCE);
    }

    int invokeId(int slot) {
        return pageOf(slot).invokeIds[indexOf(slot)];
    }

    @Nullable
    Object payload(int slot) {
        return pageOf(slot).payloads[indexOf(slot)];
    }

    /** Its place in its bucket of the wheel. */
    int position(int slot) {
        return (int) word(slot, STAMP_AND_POSITION) & NOT_IN_WHEEL;
    }

    void setPosition(int slot, int position) {
        long[] words = pageOf(slot).words;
        int at = indexOf(slot) * WORDS + STAMP_AND_POSITION;
        words[at] = (words[at] & ~NOT_IN_WHEEL) | position;
    }

    /** The action may free slots. */
    void forEachSlot(IntConsumer action) {
        for (int slot = 0; slot < pages.length << PAGE_BITS; slot++) {
            if (exists(slot) && sequence(slot) != 0) {
                action.accept(slot);
            }
        }
    }

    private long nextSequence() {
        lastSequence++;
        return (lastSequence & STAMP_MASK) != 0 ? lastSequence : ++lastSequence; // A stamp of 0 means a free slot.
    }

    private void turnPage() {
        if (fillingNumber >= 0) {
            roomy.clear(fillingNumber);
        }
        int number = roomy.nextSetBit(0);
        if (number < 0) {
            number = allocated.nextClearBit(0);
            if (number == 1 << (SLOT_BITS - PAGE_BITS)) {
                throw new IllegalStateException(
                        "This world has no room beyond its " + size + " timers. Remove some, or use several worlds.");
            }
            if (number == pages.length) {
                pages = Arrays.copyOf(pages, number * 2);
            }
            pages[number] = new Page();
            allocated.set(number);
            emptyPages++;
        }
        fillingNumber = number;
    }

    private boolean exists(int slot) {
        return slot >>> PAGE_BITS < pages.length && pages[slot >>> PAGE_BITS] != null;
    }

    private long word(int slot, int which) {
        return pageOf(slot).words[indexOf(slot) * WORDS + which];
    }

    private Page pageOf(int slot) {
        return pages[slot >>> PAGE_BITS];
    }

    private static int indexOf(int slot) {
        return slot & (PAGE_SIZE - 1);
    }

    private static final class Page {
        final long[] words = new long[PAGE_SIZE * WORDS];
        final int[] invokeIds = new int[PAGE_SIZE];
        final @Nullable Object[] payloads = new Object[PAGE_SIZE];
        final long[] taken = new long[PAGE_SIZE / Long.SIZE];
        int free = PAGE_SIZE;

        int take() {
            int word = 0;
            while (taken[word] == -1) {
                word++;
            }
            int bit = Long.numberOfTrailingZeros(~taken[word]);
            taken[word] |= 1L << bit;
            free--;
            return word * Long.SIZE + bit;
        }
    }
}
