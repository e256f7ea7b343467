package org.totalsort.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.PackedItems;

/** Items that are already packed: a bucket that is split again, or the blocks that a reducer receives. */
final class PackedSource implements ItemSource {
    /** Fills a buffer with the next packed items. It is called by one thread at a time. */
    interface Feed {
        int END = -1;

        /** Returns the items' lane, or {@link #END}. What is left to do outside the lock goes into {@code later}. */
        int fill(Buffer packed, List<Slice> later);
    }

    private final Workshop workshop;
    private final Layout layout;
    private final Feed feed;
    private long claimed;

    PackedSource(Workshop workshop, Layout layout, Feed feed) {
        this.workshop = workshop;
        this.layout = layout;
        this.feed = feed;
    }

    /** Reads each slice once, and frees its memory where it can. */
    static PackedSource of(List<Slice> slices, Workshop workshop, Layout layout) {
        Deque<Slice> left = new ArrayDeque<>(slices);
        return new PackedSource(workshop, layout, (packed, later) -> {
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
                    && bytes + left.getFirst().bytes() <= workshop.tuning().chunkBytes());
            return lane;
        });
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        Workbench bench = workshop.bench(worker, layout);
        List<Slice> later = new ArrayList<>();
        bench.packed.clear();
        int lane;
        long sequence;
        synchronized (this) {
            lane = feed.fill(bench.packed, later);
            sequence = claimed++;
        }
        for (Slice slice : later) {
            slice.appendTo(bench.packed, bench.scratch);
            slice.discard();
        }
        for (int at = 0; at < bench.packed.length(); ) {
            at = PackedItems.unpack(bench.packed, at, workshop.tuning().batchRecords(), bench.items);
            receiver.accept(bench.items, lane, sequence);
        }
        return lane != Feed.END;
    }
}
