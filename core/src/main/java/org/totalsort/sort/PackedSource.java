package org.totalsort.sort;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.PackedItems;
import org.totalsort.runtime.JobContext;

/** Items that are already packed: a bucket that is split again, or the blocks that a reducer receives. */
final class PackedSource implements ItemSource {
    /** Fills a buffer with the next packed items. It is called by one thread at a time. */
    interface Feed {
        int END = -1;

        /** Returns the items' lane, or {@link #END}. What is left to do outside the lock goes into {@code later}. */
        int fill(Buffer packed, List<Slice> later);
    }

    private final JobContext context;
    private final Layout layout;
    private final Feed feed;
    private long claimed;

    PackedSource(JobContext context, Layout layout, Feed feed) {
        this.context = context;
        this.layout = layout;
        this.feed = feed;
    }

    /** Reads each slice once, and frees its memory where it can. */
    static PackedSource of(List<Slice> slices, JobContext context, Layout layout) {
        Deque<Slice> left = new ArrayDeque<>(slices);
        return new PackedSource(context, layout, (packed, later) -> {
            if (left.isEmpty()) {
                return Feed.END;
            }
            int lane = left.getFirst().lane();
            long bytes = 0;
            do {
                bytes += left.getFirst().bytes();
                later.add(left.removeFirst());
            } while (!left.isEmpty()
                    && left.getFirst().lane() == lane
                    && bytes + left.getFirst().bytes() <= context.tuning().chunkBytes());
            return lane;
        });
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        WorkerBuffers buffers = WorkerBuffers.of(context, worker, layout);
        List<Slice> later = new ArrayList<>();
        buffers.packed.clear();
        int lane;
        long sequence;
        synchronized (this) {
            lane = feed.fill(buffers.packed, later);
            sequence = claimed++;
        }
        for (Slice slice : later) {
            slice.appendTo(buffers.packed, buffers.scratch);
            slice.discard();
        }
        for (int at = 0; at < buffers.packed.length(); ) {
            at = PackedItems.unpack(buffers.packed, at, context.tuning().batchRecords(), buffers.items);
            receiver.accept(buffers.items, lane, sequence);
        }
        return lane != Feed.END;
    }
}
