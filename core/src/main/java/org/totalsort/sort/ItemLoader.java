package org.totalsort.sort;

import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.format.Framing;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.read.Origin;
import org.totalsort.storage.Source;

/** Gathers slices into one batch of items, making the keys that were not stored. It belongs to one thread. */
final class ItemLoader {
    private final Buffer bytes = new Buffer();
    private final Buffer scratch = new Buffer();
    private final Items items;
    private final Items records = new Items(Schema.PLAIN_RECORDS);
    private final Framing framing;
    private final @Nullable RecordKeys keys;
    private final CRC32C crc = new CRC32C();

    /** The bytes from here on are packed items that have not been looked at. */
    private int unpacked;

    ItemLoader(Schema schema) {
        items = new Items(schema.layout());
        framing = schema.framing();
        keys = schema.remakesKeys() ? schema.newKeys() : null;
    }

    void clear() {
        bytes.clear();
        items.clear();
        unpacked = 0;
    }

    /** Where packed items are to be appended. */
    Buffer packed() {
        return bytes;
    }

    Buffer scratch() {
        return scratch;
    }

    /** All that has been loaded. */
    Items items() {
        int first = items.count();
        PackedItems.unpack(bytes, unpacked, Integer.MAX_VALUE, items);
        if (keys != null) {
            restoreKeys(keys, first);
        }
        unpacked = bytes.length();
        items.pointAt(bytes.array());
        return items;
    }

    private void restoreKeys(RecordKeys encoder, int first) {
        byte[] data = bytes.array();
        int[] starts = items.starts();
        int[] keyEnds = items.recordStarts();
        for (int item = first; item < items.count(); item++) {
            if (keyEnds[item] == starts[item]) {
                int start = bytes.length();
                int keyEnd = appendItem(encoder, data, starts[item], items.ends()[item]);
                items.set(item, start, keyEnd, bytes.length());
            }
        }
    }

    /** Returns where the key ends. */
    private int appendItem(RecordKeys encoder, byte[] data, int from, int to) {
        encoder.encode(data, from, to, bytes);
        int keyEnd = bytes.length();
        bytes.append(data, from, to);
        return keyEnd;
    }

    /** Copies the items {@code from..to}, which follow one another in their array. */
    void addNeighbours(Items source, int from, int to) {
        int start = source.starts()[from];
        items.addShifted(source, from, to, bytes.length() - start);
        bytes.append(source.data(), start, source.ends()[to - 1]);
        unpacked = bytes.length();
    }

    void addFromInput(Slice.InInput slice) {
        items();
        // Records that are their own keys are sorted where they are read to.
        Buffer target = keys == null ? bytes : scratch;
        scratch.clear();
        int start = target.length();
        reread(slice, target, null);
        if (keys == null) {
            find(slice, start, target, items);
        } else {
            records.clear();
            find(slice, start, target, records);
            addEncoded(keys);
        }
        unpacked = bytes.length();
    }

    /** Passes on a slice a read at a time, each with its origin, so that it can stay in the input once more. */
    void forEachRead(Slice.InInput slice, BiConsumer<Items, Origin> receiver) {
        Buffer span = new Buffer();
        int[] bounds = slice.bounds();
        scratch.clear();
        reread(slice, scratch, span);
        for (int first = 0, end, at = 0; first < bounds.length; first = end) {
            end = slice.endOfRead(first);
            clear();
            records.clear();
            for (int run = first; run < end; run += 2) {
                int from = at + bounds[run] - bounds[first];
                framing.scan(span.array(), from, from + bounds[run + 1] - bounds[run], Integer.MAX_VALUE, records);
            }
            records.pointAt(span.array());
            if (keys == null) {
                IntStream.range(0, records.count())
                        .forEach(record -> items.add(records.starts()[record], records.ends()[record]));
            } else {
                addEncoded(keys);
            }
            items.pointAt(keys == null ? span.array() : bytes.array());
            int length = bounds[end - 1] - bounds[first];
            receiver.accept(
                    items, new Origin(slice.input(), records, slice.offset() + bounds[first] - at, at + length));
            at += length;
        }
    }

    /** Appends the runs to {@code target}, back to back, and all that was read for them to any {@code span}. */
    private void reread(Slice.InInput slice, Buffer target, @Nullable Buffer span) {
        int[] bounds = slice.bounds();
        int start = target.length();
        for (int first = 0, end; first < bounds.length; first = end) {
            end = slice.endOfRead(first);
            Buffer landing = span == null ? target : span;
            int base = landing.length() - bounds[first];
            int kept = target.length();
            slice.input().reread(slice.offset() + bounds[first], bounds[end - 1] - bounds[first], landing);
            target.setLength(kept);
            for (int run = first; run < end; run += 2) {
                int length = bounds[run + 1] - bounds[run];
                if (landing == target && run == first) {
                    target.setLength(kept + length);
                } else {
                    target.write(landing.array(), base + bounds[run], length);
                }
            }
        }
        crc.reset();
        crc.update(target.array(), start, target.length() - start);
        if ((int) crc.getValue() != slice.crc32c()) {
            throw Source.changed(slice.input().name());
        }
    }

    private void find(Slice.InInput slice, int start, Buffer content, Items found) {
        found.pointAt(content.array());
        int[] bounds = slice.bounds();
        // A long record alone in its run need not be searched for its end, unless it is the last and may lack one.
        boolean single = 2 * slice.records() == bounds.length
                && slice.offset() + bounds[bounds.length - 1] < slice.input().size();
        if (single) {
            for (int run = 0, at = start; run < bounds.length; at += bounds[run + 1] - bounds[run], run += 2) {
                found.add(at, at + bounds[run + 1] - bounds[run] - framing.terminatorBytes());
            }
        } else if (keys == null) {
            framing.scan(content.array(), start, content.length(), Integer.MAX_VALUE, found);
        } else {
            keys.scan(framing, content.array(), start, content.length(), Integer.MAX_VALUE, found);
        }
    }

    private void addEncoded(RecordKeys encoder) {
        for (int record = 0; record < records.count(); record++) {
            int start = bytes.length();
            int keyEnd = appendItem(encoder, records.data(), records.starts()[record], records.ends()[record]);
            items.add(start, keyEnd, bytes.length());
        }
    }
}
