package org.totalsort.output;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Words;
import org.totalsort.format.Dialect;
import org.totalsort.tabix.FeatureScanner;
import org.totalsort.tabix.Stretch;

/** Finished output, formatted and compressed by one thread, that waits for its turn to be written. It is reused. */
public final class Batch {
    private static final int COUNT_WIDTH = 7;
    private static final int GROUP = 256;

    /**
     * The records of a batch that go to one part.
     *
     * @param end where their bytes end in the batch
     * @param bytes their size before compression
     */
    record Piece(int part, int end, long records, long bytes, byte[] first, byte[] last, List<Stretch> stretches) {}

    private final OutputEncoding encoding;
    private final int terminator;
    private final int terminatorBytes;
    private final Buffer bytes = new Buffer();
    private final Buffer plain;
    private final Extent identity;
    private final @Nullable FeatureScanner features;

    /** What follows a count in a table, or null where counts are written as {@code uniq -c} does. */
    private final byte @Nullable [] afterCount;

    private final List<Piece> pieces = new ArrayList<>();
    private final boolean keepsBounds;
    private final int[] groupStarts = new int[GROUP];
    private final int[] groupLengths = new int[GROUP];
    private int longestRecord;

    /** A sink that describes its parts needs the first and last record of each piece. */
    public Batch(OutputEncoding encoding, boolean keepsBounds) {
        this.encoding = encoding;
        this.keepsBounds = keepsBounds;
        features = encoding.indexed()
                ? new FeatureScanner(
                        requireNonNull(encoding.schema().order().format().preset()))
                : null;
        identity = encoding.schema().layout().identity();
        afterCount = encoding.schema().dialect() instanceof Dialect.Table table ? table.gap() : null;
        terminator = encoding.schema().framing().terminator();
        terminatorBytes = encoding.schema().framing().terminatorBytes();
        plain = encoding.isPlain() ? bytes : new Buffer();
    }

    byte[] array() {
        return bytes.array();
    }

    List<Piece> pieces() {
        return pieces;
    }

    int longestRecord() {
        return longestRecord;
    }

    public void clear() {
        bytes.clear();
        pieces.clear();
    }

    /** Adds the records at {@code from..to}. Where they are counted, no run of equal ones may go on past them. */
    public void add(int part, Sorted sorted, int from, int to) {
        if (from == to) {
            return;
        }
        int start = plain.length();
        int records = 0;
        if (encoding.counted()) {
            for (int place = from, next = from; place < to; place = next, records++) {
                do {
                    next++;
                } while (next < to && sorted.areEqual(place, next, identity));
                writeCount(next - place);
                writeRecords(sorted, place, place + 1);
            }
        } else if (sorted.order()[from] == sorted.order()[to - 1]) {
            writeRecords(sorted, from, from + 1);
            records = to - from;
            repeat(start, records);
        } else {
            writeRecords(sorted, from, to);
            records = to - from;
        }
        endPiece(part, sorted, from, to, records, start);
    }

    /** Adds the first record after a count that is already known. */
    public void addCounted(int part, Sorted sorted, long count) {
        int start = plain.length();
        writeCount(count);
        writeRecords(sorted, 0, 1);
        endPiece(part, sorted, 0, 1, 1, start);
    }

    private void writeRecords(Sorted sorted, int from, int to) {
        for (int first = from; first < to; first += GROUP) {
            int count = Math.min(GROUP, to - first);
            int length = locate(sorted, first, count);
            plain.setLength(copy(sorted.items().data(), count, plain.reserve(length), plain.length()));
        }
    }

    /** Looking a group up before copying it lets the processor wait for many cache misses at once. */
    private int locate(Sorted sorted, int first, int count) {
        int[] starts = sorted.items().recordStarts();
        int[] ends = sorted.items().ends();
        int[] order = sorted.order();
        int total = count * terminatorBytes;
        int longest = longestRecord;
        for (int i = 0; i < count; i++) {
            int item = order[first + i];
            int length = ends[item] - starts[item];
            groupStarts[i] = starts[item];
            groupLengths[i] = length;
            total += length;
            longest = Math.max(longest, length);
        }
        longestRecord = longest;
        return total;
    }

    private int copy(byte[] data, int count, byte[] target, int at) {
        for (int i = 0; i < count; i++) {
            int length = groupLengths[i];
            Words.copy(data, groupStarts[i], target, at, length);
            target[at + length] = (byte) terminator;
            at += length + terminatorBytes;
        }
        return at;
    }

    /** Makes {@code copies} of what was written since {@code start}, by doubling it. */
    private void repeat(int start, int copies) {
        int total = (plain.length() - start) * copies;
        for (int done = plain.length() - start; done < total; done = plain.length() - start) {
            plain.write(plain.reserve(total - done), start, Math.min(done, total - done));
        }
    }

    private void writeCount(long count) {
        if (afterCount != null) {
            plain.write(Long.toString(count).getBytes(US_ASCII));
            plain.write(afterCount);
            return;
        }
        int width = COUNT_WIDTH;
        for (long rest = count / 10_000_000; rest > 0; rest /= 10) {
            width++;
        }
        byte[] target = plain.reserve(width + 1);
        int at = plain.length();
        Words.store(target, at, Words.repeat((byte) ' '));
        target[at + width] = ' ';
        int digit = at + width;
        for (long rest = count; rest > 0; rest /= 10) {
            target[--digit] = (byte) ('0' + rest % 10);
        }
        plain.setLength(at + width + 1);
    }

    private void endPiece(int part, Sorted sorted, int from, int to, int records, int start) {
        int plainBytes = plain.length() - start;
        List<Stretch> stretches = List.of();
        if (!encoding.isPlain()) {
            int encodedStart = bytes.length();
            encoding.encode(plain, bytes);
            stretches = features == null ? stretches : features.scan(plain, bytes, encodedStart);
            plain.clear();
        }
        pieces.add(new Piece(
                part, bytes.length(), records, plainBytes, bound(sorted, from), bound(sorted, to - 1), stretches));
    }

    private byte[] bound(Sorted sorted, int place) {
        return keepsBounds ? sorted.items().copyOfRecord(sorted.order()[place]) : new byte[0];
    }
}
