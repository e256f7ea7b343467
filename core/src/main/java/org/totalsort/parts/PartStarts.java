package org.totalsort.parts;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.runtime.Spool;
import org.totalsort.runtime.TempSpace;

/** Collects the first record of each part as a split point. Many long ones wait in temporary space. Thread-safe. */
public final class PartStarts {
    private static final int HELD_BYTES = 2 << 20;

    private final Schema schema;
    private final Spool records;

    /** Where each part's first record starts in the spool, or -1, and how long it is. */
    private final long[] positions;

    private final int[] lengths;

    public PartStarts(Schema schema, int parts, TempSpace space) {
        this.schema = schema;
        records = space.newSpool("the split points", HELD_BYTES);
        positions = new long[parts];
        lengths = new int[parts];
        Arrays.fill(positions, -1);
    }

    public synchronized void set(int part, byte[] record) {
        lengths[part] = schema.layout().encoded()
                ? record.length
                : Math.min(record.length, schema.layout().keyLimit());
        positions[part] = records.size();
        records.write(record, 0, lengths[part]);
    }

    /** A record that repeats the previous one's key is left out. */
    public synchronized PartitionFile toFile() {
        RecordKeys keys = schema.newKeys();
        IntStream.Builder distinct = IntStream.builder();
        ItemList previous = new ItemList(schema.layout());
        for (int part = 1; part < positions.length && positions[part] >= 0; part++) {
            ItemList item = new ItemList(schema.layout());
            keys.addRecord(read(part), item);
            if (part == 1 || previous.items().compare(0, item.items(), 0, Extent.KEY) != 0) {
                distinct.add(part);
            }
            previous = item;
        }
        int[] parts = distinct.build().toArray();
        return new PartitionFile(
                LazyList.of(parts.length, index -> read(parts[index])),
                schema.layout().encoded(),
                schema);
    }

    private byte[] read(int part) {
        byte[] record = new byte[lengths[part]];
        records.openPositional().read(positions[part], record, 0, record.length);
        return record;
    }
}
