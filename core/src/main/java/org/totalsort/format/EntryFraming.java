package org.totalsort.format;

import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.model.Limits;

/**
 * Records of several lines: one whose beginning matches a pattern, and those after it that do not. A line is judged only
 * once its end, or all of it that the pattern may look at, is in view.
 */
record EntryFraming(int terminator, Pattern start, Charset charset) implements Framing {
    private LineMatcher newMatcher() {
        return new LineMatcher(start, charset);
    }

    private int lineEnd(byte[] data, int from, int to) {
        return Words.indexOf(data, from, to, (byte) terminator);
    }

    /** Where the first record from {@code from} on starts, or {@link Head#TOO_SHORT}. */
    int firstStart(Head head, int from) {
        LineMatcher matcher = newMatcher();
        for (int at = from; at < head.length() && at - from <= Limits.BYTES_BEFORE_RECORD_START; ) {
            int end = lineEnd(head.data(), at, head.length());
            if (!head.complete() && !canJudge(at, end, head.length())) {
                break;
            }
            if (matcher.matches(head.data(), at, end)) {
                return at;
            }
            at = end + 1;
        }
        if (head.complete() && (from == head.length() || head.isBlank())) {
            return head.length();
        }
        if (head.complete() || head.length() - from > Limits.BYTES_BEFORE_RECORD_START) {
            throw new MalformedException(
                    "no line within the first " + (Limits.BYTES_BEFORE_RECORD_START >> 20)
                            + " MiB starts as --record-start " + start + " says",
                    from);
        }
        return Head.TOO_SHORT;
    }

    private static boolean canJudge(int line, int end, int to) {
        return end < to || to - line >= Limits.RECORD_START_BYTES;
    }

    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        LineMatcher matcher = newMatcher();
        int record = from;
        int end = lineEnd(data, from, to);
        for (int room = limit - records.count(); room > 0 && record < to; ) {
            int nextEnd = lineEnd(data, end + 1, to);
            if (end + 1 >= to || matcher.matches(data, end + 1, nextEnd)) {
                records.add(record, end);
                record = end + 1;
                room--;
            }
            end = nextEnd;
        }
        return Math.min(record, to);
    }

    @Override
    public int lastStart(byte[] data, int from, int to) {
        return Math.max(lastStartWithin(data, from, to, 0), from);
    }

    @Override
    public int lastStartWithin(byte[] data, int from, int to, int longestRecord) {
        LineMatcher matcher = newMatcher();
        for (int end = to, before;
                (before = Words.lastIndexOf(data, from, end, (byte) terminator)) >= from;
                end = before) {
            if (canJudge(before + 1, end, to) && matcher.matches(data, before + 1, end)) {
                return before + 1;
            }
        }
        return UNKNOWN;
    }

    @Override
    public EndSearch newEndSearch() {
        // The unjudged beginning of the last line, after its terminator.
        Buffer carried = new Buffer();
        return (data, from, to) -> {
            carried.write(data, from, to - from);
            if (lastStartWithin(carried.array(), 0, carried.length(), 0) != UNKNOWN) {
                return true;
            }
            int last = Words.lastIndexOf(carried.array(), 0, carried.length(), (byte) terminator);
            int kept = last < 0 || carried.length() - last > Limits.RECORD_START_BYTES ? 0 : carried.length() - last;
            System.arraycopy(carried.array(), carried.length() - kept, carried.array(), 0, kept);
            carried.setLength(kept);
            return false;
        };
    }
}
