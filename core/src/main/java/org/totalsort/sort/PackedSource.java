package org.totalsort.sort;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.Schema;
import org.totalsort.runtime.JobContext;

/** Items that have been routed once: a bucket that is split again, or the blocks that a part's task receives. */
final class PackedSource implements ItemSource {
    /** Gives the next items. It is called by one thread at a time. */
    interface Feed {
        int END = -1;

        /** Appends packed items, or adds slices that are read outside the lock. Returns their lane, or {@link #END}. */
        int fill(Buffer packed, List<Slice> later);
    }

    private final JobContext context;
    private final Schema schema;
    private final Feed feed;
    private long claimed;

    PackedSource(JobContext context, Schema schema, Feed feed) {
        this.context = context;
        this.schema = schema;
        this.feed = feed;
    }

    /** Reads each slice once, and frees its room where it can. */
    static PackedSource of(List<Slice> slices, JobContext context, Schema schema) {
        Deque<Slice> left = new ArrayDeque<>(slices);
        return new PackedSource(context, schema, (packed, later) -> {
            if (left.isEmpty()) {
                return Feed.END;
            }
            Slice first = left.getFirst();
            int lane = ItemSource.laneOf(first.place());
            long bytes = 0;
            do {
                bytes += left.getFirst().bytes();
                later.add(left.removeFirst());
            } while (!left.isEmpty()
                    && !(first instanceof Slice.InInput || left.getFirst() instanceof Slice.InInput)
                    && ItemSource.laneOf(left.getFirst().place()) == lane
                    && bytes + left.getFirst().bytes() <= context.tuning().chunkBytes());
            return lane;
        });
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        ItemLoader loader = WorkerBuffers.of(context, worker, schema).loader;
        List<Slice> later = new ArrayList<>();
        loader.clear();
        AtomicLong place;
        synchronized (this) {
            int lane = feed.fill(loader.packed(), later);
            if (lane == Feed.END) {
                return false;
            }
            place = new AtomicLong(ItemSource.placeOf(lane, claimed++));
        }
        if (later.size() == 1 && later.get(0) instanceof Slice.InInput slice) {
            loader.forEachRead(slice, (items, origin) -> receiver.accept(items, place.getAndIncrement(), origin));
            return true;
        }
        for (Slice slice : later) {
            slice.loadInto(loader);
            slice.discard();
        }
        receiver.accept(loader.items(), place.get(), null);
        return true;
    }
}
