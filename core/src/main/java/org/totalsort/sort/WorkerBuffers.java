package org.totalsort.sort;

import java.util.List;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.runtime.JobContext;

/** One worker's buffers, which it reuses in every phase. They grow only as far as the job needs. */
final class WorkerBuffers {
    final ItemLoader loader;
    final ItemSorter sorter = new ItemSorter();
    final Router router = new Router();
    final InputRuns runs = new InputRuns();

    private WorkerBuffers(Schema schema) {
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
}
