package org.totalsort.bytes;

import java.util.Arrays;

/** A reusable set of positions in a stretch of an array, as a {@link ByteSearch} finds them: one bit a byte. */
public final class Positions {
    private static final int BLOCK_SHIFT = 6;

    private int origin;
    private long[] blocks = new long[0];

    /** For each block, a running count of the positions before it. */
    private int[] counts = new int[0];

    /** Becomes empty, for positions from {@code from} up to and including {@code to}. */
    public void reset(int from, int to) {
        int needed = ((to - from) >>> BLOCK_SHIFT) + 2;
        if (blocks.length < needed) {
            blocks = new long[needed + needed / 16];
            counts = new int[blocks.length];
        }
        Arrays.fill(blocks, 0, needed, 0);
        origin = from;
    }

    /** Sets the positions of the block at {@code from}, which lies whole blocks after the stretch's start. */
    public void setBlock(int from, long bits) {
        int block = (from - origin) >>> BLOCK_SHIFT;
        blocks[block] = bits;
        counts[block + 1] = counts[block] + Long.bitCount(bits);
    }

    public boolean contains(int position) {
        return (blocks[(position - origin) >>> BLOCK_SHIFT] >>> (position - origin) & 1) != 0;
    }

    /** How many lie in {@code from..to}, whose blocks must have been set one after the other. */
    public int count(int from, int to) {
        return countBefore(to - origin) - countBefore(from - origin);
    }

    private int countBefore(int offset) {
        int block = offset >>> BLOCK_SHIFT;
        return counts[block] + Long.bitCount(blocks[block] & ~(-1L << offset));
    }

    /** The first position from {@code from} on, after passing over {@code skipped} of them. There must be one. */
    public int next(int from, int skipped) {
        long bits = windowAt(from - origin);
        while (Long.bitCount(bits) <= skipped) {
            skipped -= Long.bitCount(bits);
            from += Long.SIZE;
            bits = windowAt(from - origin);
        }
        for (; skipped > 0; skipped--) {
            bits &= bits - 1;
        }
        return from + Words.lowestBit(bits);
    }

    /** The 64 bits from any offset on, so that where a row starts in its block causes no branch. */
    private long windowAt(int offset) {
        int block = offset >>> BLOCK_SHIFT;
        // Two shifts, because one shift by 64 would shift by nothing.
        return blocks[block] >>> offset | blocks[block + 1] << 1 << ~offset;
    }
}
