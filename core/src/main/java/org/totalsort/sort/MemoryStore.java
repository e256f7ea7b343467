package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.BlockPool;
import org.totalsort.bytes.Buffer;

/**
 * The {@linkplain Router segments} that are in memory. A bucket is its slice of each segment in turn, so it is in input
 * order whichever thread routed what, and no memory waits half-empty for a bucket to fill it.
 */
final class MemoryStore {
    private final int bucketCount;
    private final List<Segment> segments = new ArrayList<>();

    static final class Segment {
        private final long place;
        private final BlockPool.Lease bytes;
        private final int itemsStart;
        private final int itemsEnd;
        private boolean released;

        private Segment(long place, BlockPool.Lease bytes, int bucketCount) {
            this.place = place;
            this.bytes = bytes;
            itemsStart = startOf(0);
            itemsEnd = startOf(bucketCount);
        }

        long place() {
            return place;
        }

        BlockPool.Lease bytes() {
            return bytes;
        }

        private int startOf(int bucket) {
            return released ? 0 : bytes.intAt(4 * bucket);
        }

        void releaseIfOnly(int from, int to) {
            if (from == itemsStart && to == itemsEnd) {
                release();
            }
        }

        private void release() {
            released = true;
            bytes.release();
        }
    }

    MemoryStore(int bucketCount) {
        this.bucketCount = bucketCount;
    }

    /** Returns the size of the segment. Thread-safe. */
    int add(BlockPool.@Nullable Lease routed, long place) {
        if (routed == null) {
            return 0;
        }
        Segment segment = new Segment(place, routed, bucketCount);
        synchronized (segments) {
            segments.add(segment);
        }
        return segment.itemsEnd;
    }

    /** Puts the segments in input order. */
    void seal() {
        segments.sort((one, other) -> Long.compare(one.place, other.place));
    }

    /** Adds one slice from each segment that has items in the buckets {@code from..to}. */
    void addSlices(int from, int to, List<Slice> slices) {
        for (Segment segment : segments) {
            int start = segment.startOf(from);
            int end = segment.startOf(to);
            if (start < end) {
                slices.add(new Slice.InMemory(segment, start, end));
            }
        }
    }

    /**
     * Joins those of a bucket's slices that are in memory into blocks of about {@code blockBytes}, and hands each over with
     * its place. No block reaches past another kind of slice, or into another lane.
     */
    static void forEachBlock(List<Slice> slices, int blockBytes, Buffer block, ObjLongConsumer<Buffer> consumer) {
        block.clear();
        long place = 0;
        for (int i = 0; i < slices.size(); i++) {
            if (slices.get(i) instanceof Slice.InMemory slice) {
                place = block.length() == 0 ? slice.place() : place;
                slice.appendTo(block);
                Slice next = i + 1 < slices.size() ? slices.get(i + 1) : null;
                if (!(next instanceof Slice.InMemory)
                        || ItemSource.laneOf(next.place()) != ItemSource.laneOf(place)
                        || (long) block.length() + next.bytes() > blockBytes) {
                    consumer.accept(block, place);
                    block.clear();
                }
            }
        }
    }

    void clear() {
        segments.forEach(Segment::release);
        segments.clear();
    }
}
