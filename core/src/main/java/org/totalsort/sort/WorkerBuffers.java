package org.totalsort.sort;

import java.util.List;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.output.Sorted;
import org.totalsort.runtime.JobContext;

/** One worker's buffers, which it reuses in every phase. They grow only as far as the job needs. */
final class WorkerBuffers {
    final ItemLoader loader;
    final ItemSorter sorter = new ItemSorter();
    final Router router = new Router();
    final InputRuns runs = new InputRuns();

    private final boolean dropsDuplicates;

    private WorkerBuffers(Schema schema) {
        dropsDuplicates = schema.dropsDuplicates();
        loader = new ItemLoader(schema);
    }

    /** A job has one schema. */
    static WorkerBuffers of(JobContext context, int worker, Schema schema) {
        return context.ofWorker(worker, WorkerBuffers.class, () -> new WorkerBuffers(schema));
    }

    /** The items of these slices, in their order. */
    Items load(List<Slice> slices) {
        loader.clear();
        for (Slice slice : slices) {
            slice.loadInto(loader);
        }
        return loader.items();
    }

    /** The loaded items in the {@code order} that the sorter has just given them, less any duplicates that are to go. */
    Sorted output(int[] order) {
        Items items = loader.items();
        return new Sorted(items, order, dropsDuplicates ? sorter.dropDuplicates(items) : items.count());
    }

    /** The first of these slices' items in the sorted order, as the only item. It is the last use of the slices. */
    Items least(List<Slice> slices) {
        ItemList least = new ItemList(loader.items().layout());
        for (Slice slice : slices) {
            Items items = load(List.of(slice));
            for (int item = 0; item < items.count(); item++) {
                if (least.items().count() == 0 || items.compare(item, least.items(), 0, Extent.KEY_AND_TIEBREAK) < 0) {
                    least.clear();
                    least.add(items, item);
                }
            }
            slice.release();
        }
        return least.items();
    }
}
