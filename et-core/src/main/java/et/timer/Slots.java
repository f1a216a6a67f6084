package et.timer;

import java.util.Arrays;
import java.util.BitSet;

/** Decides which slot of the store a new timer gets. */
final class Slots {
    /*
     * Storing a payload in an old array is costly under G1, which must scan each card that is written. So
     * slots are not reused last-freed-first, which scatters the writes: we fill one block from front to
     * back, and come back to a block only when it has a fair share free. Low blocks come first, which
     * lets the store's high pages empty.
     */

    private static final int BLOCK_BITS = 9;
    private static final int BLOCK_SIZE = 1 << BLOCK_BITS;
    private static final int WORDS_PER_BLOCK = BLOCK_SIZE / Long.SIZE;
    private static final int MOST_TAKEN_WHEN_ROOMY = BLOCK_SIZE - BLOCK_SIZE / 8;

    private final int limit;
    private final BitSet crowded = new BitSet();
    private long[] taken = new long[WORDS_PER_BLOCK];
    private short[] takenByBlock = new short[1];
    private int filling;
    private int word;

    Slots(int limit) {
        this.limit = limit;
    }

    /** -1 if there is no room below the limit. */
    int take() {
        if (takenByBlock[filling] == BLOCK_SIZE && !moveOn()) {
            return -1;
        }
        while (taken[word] == -1) {
            word = filling * WORDS_PER_BLOCK + (word + 1) % WORDS_PER_BLOCK;
        }
        int bit = Long.numberOfTrailingZeros(~taken[word]);
        taken[word] |= 1L << bit;
        takenByBlock[filling]++;
        return word * Long.SIZE + bit;
    }

    void free(int slot) {
        int block = slot >>> BLOCK_BITS;
        taken[slot / Long.SIZE] &= ~(1L << slot);
        if (--takenByBlock[block] == MOST_TAKEN_WHEN_ROOMY) {
            crowded.clear(block);
        }
    }

    boolean isTaken(int slot) {
        return slot / Long.SIZE < taken.length && (taken[slot / Long.SIZE] & (1L << slot)) != 0;
    }

    /** No slot from here on is taken. */
    int end() {
        return taken.length * Long.SIZE;
    }

    private boolean moveOn() {
        crowded.set(filling);
        int block = crowded.nextClearBit(0);
        if (block == limit >>> BLOCK_BITS) {
            return false;
        }
        if (block == takenByBlock.length) {
            takenByBlock = Arrays.copyOf(takenByBlock, block * 2);
            taken = Arrays.copyOf(taken, block * 2 * WORDS_PER_BLOCK);
        }
        filling = block;
        word = block * WORDS_PER_BLOCK;
        return true;
    }
}
