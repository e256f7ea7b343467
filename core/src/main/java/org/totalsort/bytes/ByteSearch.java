package org.totalsort.bytes;

/**
 * Finds all the places of a byte in a stretch of an array, as one bit a byte in a word for each block of 64.
 *
 * <p>Each step is a loop of its own without a branch, which the JVM compiles to vector instructions. That is twice as fast
 * as taking each block through all steps. It belongs to one thread.
 */
public final class ByteSearch {
    public static final int BLOCK_BYTES = Long.SIZE;

    /** So much stays in the first-level cache from one step to the next. */
    public static final int MOST_BLOCKS = 64;

    private static final int BLOCK_WORDS = BLOCK_BYTES / Long.BYTES;

    private final long repeated;
    private final long[] matches;
    private final long[] found;

    /** Searches for {@code value} in up to so many blocks at a time. */
    public ByteSearch(byte value, int blocks) {
        repeated = Words.repeat(value);
        matches = new long[blocks * BLOCK_WORDS];
        found = new long[blocks];
    }

    /** How many blocks of these bytes to search at once, so that no more than {@code mostFound} can be found. */
    public static int blocksIn(int bytes, int mostFound) {
        return Math.max(Math.min(Math.min(bytes, mostFound) / BLOCK_BYTES, MOST_BLOCKS), 0);
    }

    /** Returns a word for each block, whose lowest bit is the first byte's, in an array that the next call reuses. */
    public long[] find(byte[] data, int from, int blocks) {
        match(data, from, blocks * BLOCK_WORDS, repeated, matches);
        gather(matches, blocks, found);
        transpose(blocks, found);
        return found;
    }

    private static void match(byte[] data, int from, int words, long repeated, long[] matches) {
        for (int word = 0; word < words; word++) {
            matches[word] = Words.matches(Words.load(data, from + Long.BYTES * word), repeated);
        }
    }

    /** Bit {@code w} of byte {@code b} then stands for byte {@code b} of the block's word {@code w}. */
    private static void gather(long[] words, int blocks, long[] found) {
        for (int block = 0; block < blocks; block++) {
            int first = block * BLOCK_WORDS;
            found[block] = words[first] >>> 7
                    | words[first + 1] >>> 6
                    | words[first + 2] >>> 5
                    | words[first + 3] >>> 4
                    | words[first + 4] >>> 3
                    | words[first + 5] >>> 2
                    | words[first + 6] >>> 1
                    | words[first + 7];
        }
    }

    /** Takes each word as eight rows of eight bits, and mirrors squares of two, four and eight in their diagonal. */
    private static void transpose(int blocks, long[] found) {
        for (int block = 0; block < blocks; block++) {
            long bits = swap(found[block], 0x00aa00aa00aa00aaL, 7);
            bits = swap(bits, 0x0000cccc0000ccccL, 14);
            found[block] = swap(bits, 0x00000000f0f0f0f0L, 28);
        }
    }

    /** Swaps the bits of {@code lower} with those {@code distance} above them. */
    private static long swap(long bits, long lower, int distance) {
        long differing = (bits ^ bits >>> distance) & lower;
        return bits ^ differing ^ differing << distance;
    }

    /**
     * Appends to {@code count} positions those that were found in the blocks at {@code from}, and returns the new count.
     * There must be room for all bytes of the blocks.
     */
    public static int list(long[] found, int blocks, int from, int[] positions, int count) {
        for (int block = 0; block < blocks; block++) {
            int start = from + block * BLOCK_BYTES;
            long bits = found[block];
            // Two at a time whether or not they are there, so that long lines mispredict nothing.
            do {
                positions[count] = start + Words.lowestBit(bits);
                count += (int) ((bits | -bits) >>> 63);
                bits &= bits - 1;
                positions[count] = start + Words.lowestBit(bits);
                count += (int) ((bits | -bits) >>> 63);
                bits &= bits - 1;
            } while (bits != 0);
        }
        return count;
    }
}
