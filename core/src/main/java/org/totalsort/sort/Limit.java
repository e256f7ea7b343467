package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;

/**
 * How much of the sorted order is wanted.
 *
 * @param records the number of records in the output
 * @param counts whether each of those stands for all that equal it, or for its group
 */
public record Limit(long records, boolean counts) {
    /** Returns null for a job that wants everything. */
    public static @Nullable Limit of(JobSpec.Mode mode) {
        return mode.isLimited() ? new Limit(mode.limit(), mode.counts()) : null;
    }

    /** The start of sorted, plain files, as far as it makes the wanted output. */
    public Dataset startOf(Dataset sorted) {
        Schema schema = sorted.schema();
        List<RecordInput> kept = new ArrayList<>();
        ItemList previous = new ItemList(schema.layout());
        long taken = 0;
        for (RecordInput input : sorted.inputs()) {
            long bytes = 0;
            try (BatchCursor cursor = new BatchCursor(input, schema)) {
                for (Items batch; taken <= records && (batch = cursor.next()) != null; ) {
                    for (int item = 0; item < batch.count() && taken <= records; item++) {
                        if (!counts
                                || taken == 0
                                || previous.items()
                                                .compare(
                                                        0,
                                                        batch,
                                                        item,
                                                        schema.layout().identity())
                                        != 0) {
                            taken++;
                            previous.clear();
                            previous.add(batch, item);
                        }
                        bytes += taken <= records
                                ? batch.recordLength(item) + schema.framing().terminatorBytes()
                                : 0;
                    }
                }
            }
            if (bytes > 0) {
                kept.add(RecordInput.ofRange(input.file(), 0, bytes));
            }
        }
        return sorted.readFrom(kept);
    }
}
