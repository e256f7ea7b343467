package org.totalsort.parts;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.runtime.Spool;
import org.totalsort.runtime.TempSpace;
import org.totalsort.storage.PositionalReader;

/** Collects the first record of each part as a split point. Many long ones wait in temporary space. */
public final class PartStarts {
    private static final int HELD_BYTES = 2 << 20;

    private final Schema schema;
    private final RecordKeys keys;
    private final Spool points;
    private final List<Long> ends = new ArrayList<>(List.of(0L));
    private ItemList previous;

    public PartStarts(Schema schema, TempSpace space) {
        this.schema = schema;
        keys = schema.newKeys();
        points = space.newSpool("the split points", HELD_BYTES);
        previous = new ItemList(schema.layout());
    }

    /** A record that repeats the previous one's key is left out. */
    public void add(byte[] record) {
        ItemList item = new ItemList(schema.layout());
        keys.addRecord(record, item);
        if (points() == 0 || previous.items().compare(0, item.items(), 0, Extent.KEY) != 0) {
            byte[] point = PartitionFile.pointOf(item.items(), 0);
            points.write(point, 0, point.length);
            ends.add(points.size());
        }
        previous = item;
    }

    private int points() {
        return ends.size() - 1;
    }

    public PartitionFile toFile() {
        PositionalReader reader = points.openPositional();
        List<byte[]> stored = LazyList.of(points(), index -> {
            byte[] point = new byte[(int) (ends.get(index + 1) - ends.get(index))];
            reader.read(ends.get(index), point, 0, point.length);
            return point;
        });
        return new PartitionFile(stored, schema.layout().encoded(), schema);
    }
}
