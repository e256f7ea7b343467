package org.totalsort.format;

import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;

/** Records that end in one byte. */
record LineFraming(int terminator) implements Framing {
    private static final int BLOCK_BYTES = 64;
    private static final int STRIDE_BYTES = 1024;

    /** A line that is this long already is likely to go on. */
    private static final int LONG_LINE_BYTES = 512;

    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        int start = from;
        int at = from;
        // A stride ends at most one record for each byte, so the limit need not be checked for each.
        while (to - at >= STRIDE_BYTES && limit - records.count() >= STRIDE_BYTES) {
            start = scanStride(data, start, at, records);
            at += STRIDE_BYTES;
            at = at - start < LONG_LINE_BYTES ? at : Words.indexOfDistant(data, at, to, (byte) terminator);
        }
        for (int room = limit - records.count(); room > 0 && start < to; room--) {
            int end = Words.indexOf(data, Math.max(start, at), to, (byte) terminator);
            records.add(start, end);
            start = end + 1;
        }
        return Math.min(start, to);
    }

    /** Finds line ends 64 bytes at a time, which mispredicts once a block and not once a line. */
    private int scanStride(byte[] data, int start, int from, Items records) {
        long repeated = Words.repeat((byte) terminator);
        for (int at = from; at < from + STRIDE_BYTES; at += BLOCK_BYTES) {
            for (long ends = Words.matchBlock(data, at, repeated); ends != 0; ends &= ends - 1) {
                int end = at + Words.lowestBit(ends);
                records.add(start, end);
                start = end + 1;
            }
        }
        return start;
    }

    @Override
    public int lastStart(byte[] data, int from, int to) {
        return Words.lastIndexOf(data, from, to, (byte) terminator) + 1;
    }

    @Override
    public int lastStartWithin(byte[] data, int from, int to, int longestRecord) {
        int start = lastStart(data, from, to);
        return start == from ? UNKNOWN : start;
    }

    @Override
    public EndSearch newEndSearch() {
        return (data, from, to) -> Words.indexOf(data, from, to, (byte) terminator) < to;
    }
}
