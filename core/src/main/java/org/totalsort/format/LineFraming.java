package org.totalsort.format;

import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;

/** Records that end in one byte. */
record LineFraming(int terminator) implements Framing {
    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        int at = from;
        for (int room = limit - records.count(); room > 0 && at < to; room--) {
            int end = Words.indexOf(data, at, to, (byte) terminator);
            records.add(at, end);
            at = end + 1;
        }
        return Math.min(at, to);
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
}
