package org.totalsort.sort;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

    /** How many segments are already in their final order. */
    private int sealed;

    /** Takes the items of one bucket and lane, packed. */
    interface BlockConsumer {
        void accept(int bucket, int lane, Buffer block);
    }

    static final class Segment {
        private final int lane;
        private final long sequence;
        private final BlockPool.Lease bytes;
        private final int itemsStart;
        private final int itemsEnd;
        private boolean released;

        private Segment(int lane, long sequence, BlockPool.Lease bytes, int bucketCount) {
            this.lane = lane;
            this.sequence = sequence;
            this.bytes = bytes;
            itemsStart = startOf(0);
            itemsEnd = startOf(bucketCount);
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

    /** Thread-safe. Segments with the same place come from one thread, in order. */
    void add(BlockPool.@Nullable Lease routed, int lane, long sequence) {
        if (routed != null) {
            Segment segment = new Segment(lane, sequence, routed, bucketCount);
            synchronized (segments) {
                segments.add(segment);
            }
        }
    }

    /** Puts the new segments in order, after those of the same lane that were added before the last call. */
    void seal() {
        segments.subList(sealed, segments.size()).sort(Comparator.comparingLong(segment -> segment.sequence));
        segments.sort(Comparator.comparingInt(segment -> segment.lane));
        sealed = segments.size();
    }

    /** Adds one slice from each segment that has items in the buckets {@code from..to}. */
    void addSlices(int from, int to, List<Slice> slices) {
        for (Segment segment : segments) {
            int start = segment.startOf(from);
            int end = segment.startOf(to);
            if (start < end) {
                slices.add(new Slice.InMemory(segment.lane, segment, start, end));
            }
        }
    }

    /** Hands over a bucket in blocks of about {@code blockBytes}, which are built in {@code block}. */
    void forEachBlock(int bucket, int blockBytes, Buffer block, BlockConsumer consumer) {
        List<Slice> slices = new ArrayList<>();
        addSlices(bucket, bucket + 1, slices);
        block.clear();
        for (int i = 0; i < slices.size(); i++) {
            Slice slice = slices.get(i);
            slice.appendTo(block, block);
            Slice next = i + 1 < slices.size() ? slices.get(i + 1) : null;
            if (next == null || next.lane() != slice.lane() || (long) block.length() + next.bytes() > blockBytes) {
                consumer.accept(bucket, slice.lane(), block);
                block.clear();
            }
        }
    }

    void clear() {
        segments.forEach(Segment::release);
        segments.clear();
        sealed = 0;
    }
}
