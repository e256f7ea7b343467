package org.totalsort.sort;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.PackedItems;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.runtime.JobContext;

/** One worker's buffers, which it reuses in every phase. They grow only as far as the job needs. */
final class WorkerBuffers {
    final Buffer packed = new Buffer();
    final Buffer scratch = new Buffer();
    final Items items;
    final ItemSorter sorter = new ItemSorter();
    final Router router = new Router();

    private WorkerBuffers(Layout layout) {
        items = new Items(layout);
    }

    /** A job has one layout. */
    static WorkerBuffers of(JobContext context, int worker, Layout layout) {
        return context.ofWorker(worker, WorkerBuffers.class, () -> new WorkerBuffers(layout));
    }

    /** Makes {@link #items} all those in {@link #packed}. */
    Items unpackAll() {
        PackedItems.unpack(packed, 0, Integer.MAX_VALUE, items);
        return items;
    }
}
