package org.totalsort.format;

import org.totalsort.bytes.ByteSearch;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;

/** Records that end in one byte. */
record LineFraming(int terminator) implements Framing {
    /** A line that is this long already is likely to go on. */
    private static final int LONG_LINE_BYTES = 512;

    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        int start = from;
        int at = from;
        ByteSearch search = null;
        for (int blocks; (blocks = ByteSearch.blocksIn(to - at, limit - records.count())) > 0; ) {
            search = search == null ? new ByteSearch((byte) terminator, blocks) : search;
            start = records.addLines(start, search.find(data, at, blocks), blocks, at);
            at += blocks * ByteSearch.BLOCK_BYTES;
            at = at - start < LONG_LINE_BYTES ? at : Words.indexOfDistant(data, at, to, (byte) terminator);
        }
        for (int room = limit - records.count(); room > 0 && start < to; room--) {
            int end = Words.indexOf(data, Math.max(start, at), to, (byte) terminator);
            records.add(start, end);
            start = end + 1;
        }
        return Math.min(start, to);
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
