package org.totalsort.query;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.partition.Sampler;
import org.totalsort.read.RecordInput;
import org.totalsort.read.RecordWindow;

/**
 * Keeps a search from missing records in a file that no manifest vouches for, and that is plainly in another order.
 * That includes a type that was inferred from the top: a column of text has its numbers there, and its words further down.
 */
final class SpotCheck {
    private static final int PROBES = 64;
    private static final int ASSUMED_LONGEST_ROW = 64 << 10;

    private SpotCheck() {}

    /** Looks at records from all over a file that can be read by position. */
    static void requireOrder(RecordInput input, Schema schema) {
        boolean inferred = schema.keys().stream().anyMatch(key -> key.filters().contains(Key.Filter.KEEP_SPELLING));
        if (input.size() <= 0 || (input.isRemote() && !inferred)) {
            return;
        }
        ItemList seen = new ItemList(schema.layout());
        try (RecordWindow window = new RecordWindow(input, schema, ASSUMED_LONGEST_ROW, 2 * Limits.RECORD_BYTES)) {
            // Of a remote file only the end is looked at, which is where words would be.
            for (long probe = input.isRemote() ? PROBES : 0, next = 0; probe <= PROBES; probe++) {
                long point = Sampler.share(input.size() - 1, probe, PROBES);
                if (point >= next) {
                    long start = window.startOfRecordAt(point, next);
                    window.read(start, start + 1);
                    next = window.endOf(0);
                    seen.add(window.itemOf(0), 0);
                    requireOrder(seen.items(), input);
                    seen.clear();
                    seen.add(window.itemOf(0), 0);
                }
            }
        } catch (MalformedException e) {
            throw new SortException(SortException.Kind.INPUT, input.name() + ": " + e.getMessage(), e);
        }
    }

    /** Looks at records that have been read anyway. */
    static void requireOrder(Items items, RecordInput input) {
        for (int item = 1; item < items.count(); item++) {
            if (items.compare(item - 1, items, item, Extent.KEY) > 0) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        input.name()
                                + " is not in this order; give the keys that it was sorted by, with their type, direction and locale, as in --by NAME:text or --by NAME:desc");
            }
        }
    }
}
