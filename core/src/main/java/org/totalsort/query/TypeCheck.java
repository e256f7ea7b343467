package org.totalsort.query;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.partition.Sampler;
import org.totalsort.read.RecordInput;
import org.totalsort.read.RecordWindow;

/**
 * Keeps a search from trusting a type that was inferred from the top of a sorted file. A column of text that is sorted as
 * such has its numbers there, and its words further down.
 */
final class TypeCheck {
    private static final int PROBES = 64;
    private static final int ASSUMED_LONGEST_ROW = 64 << 10;

    private TypeCheck() {}

    /** Refuses a file in which records from all over it are not in the order of such a type. */
    static void requireInferredOrder(RecordInput input, Schema schema) {
        if (input.size() <= 0
                || schema.keys().stream().noneMatch(key -> key.filters().contains(Key.Filter.KEEP_SPELLING))) {
            return;
        }
        ItemList seen = new ItemList(schema.layout());
        try (RecordWindow window = new RecordWindow(input, schema, ASSUMED_LONGEST_ROW, 2 * Limits.RECORD_BYTES)) {
            // Of a remote file only the end is looked at, which is where words would be.
            for (long probe = input.isRemote() ? PROBES : 0, start = 0; probe <= PROBES; probe++) {
                start = window.startOfRecordAt(Sampler.share(input.size() - 1, probe, PROBES), start);
                window.read(start, start + 1);
                seen.add(window.itemOf(0), 0);
                int last = seen.items().count() - 1;
                if (last > 0 && seen.items().compare(last - 1, seen.items(), last, Extent.KEY) > 0) {
                    throw new MalformedException(
                            "it is not in the order of the type that its first values suggest; give the one that it was sorted by, as in --by NAME:text or --by NAME:desc",
                            0);
                }
            }
        } catch (MalformedException e) {
            throw new SortException(SortException.Kind.INPUT, input.name() + ": " + e.getMessage(), e);
        }
    }
}
