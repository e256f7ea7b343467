package org.totalsort.tabix;

/**
 * Features of one bin that lie close together in a file. A place is a block's position times 65,536 plus an offset in it.
 *
 * @param level how many times larger than a window the bin is, in powers of eight
 * @param firstWindow the first window of 16,384 bases that they touch
 * @param lastWindow the last
 */
public record Stretch(String contig, int level, int firstWindow, int lastWindow, long start, long end, long features) {
    static final int WINDOW_BITS = 14;
    static final int OFFSET_BITS = 16;

    /** The level of the smallest bin that holds both windows. */
    static int levelOf(int firstWindow, int lastWindow) {
        return (Integer.SIZE - Integer.numberOfLeadingZeros(firstWindow ^ lastWindow) + 2) / 3;
    }

    /** The number of its bin among those of its level. */
    int bin() {
        return firstWindow >>> (3 * level);
    }

    /** The same stretch with this many more bytes before it in the file. */
    public Stretch after(long bytes) {
        return new Stretch(
                contig,
                level,
                firstWindow,
                lastWindow,
                start + (bytes << OFFSET_BITS),
                end + (bytes << OFFSET_BITS),
                features);
    }
}
