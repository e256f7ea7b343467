package org.totalsort.format;

import java.util.concurrent.atomic.AtomicLong;
import org.totalsort.bytes.Items;

/** Records of one size, with nothing between them. */
record FixedFraming(int size) implements Framing {
    @Override
    public int terminator() {
        return NO_TERMINATOR;
    }

    @Override
    public int alignment() {
        return size;
    }

    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        int at = from;
        for (int room = limit - records.count(); room > 0 && at < to; room--, at += size) {
            if (to - at < size) {
                throw new MalformedException(
                        "the last record is cut off after " + (to - at) + " of " + size
                                + " bytes; check --record-bytes",
                        at);
            }
            records.add(at, at + size);
        }
        return at;
    }

    @Override
    public int lastStart(byte[] data, int from, int to) {
        return to - (to - from) % size;
    }

    @Override
    public int lastStartWithin(byte[] data, int from, int to, int longestRecord) {
        return lastStart(data, from, to);
    }

    @Override
    public EndSearch newEndSearch() {
        AtomicLong seen = new AtomicLong();
        return (data, from, to) -> seen.addAndGet(to - from) >= size;
    }
}
