package org.totalsort.sort;

import java.util.Comparator;
import org.totalsort.bytes.Buffer;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.SpillFile;

/** Some items of one bucket that are neighbours in it: in memory, in a spill file, or still in the input. */
sealed interface Slice {
    /** Not made by {@code comparingLong}, whose lambda no archive of classes can hold. */
    Comparator<Slice> INPUT_ORDER = (one, other) -> Long.compare(one.place(), other.place());

    /** Where its first item came from; see {@link ItemSource}. */
    long place();

    int bytes();

    void loadInto(ItemLoader loader);

    /** Gives back the temporary space of a slice that will not be read again. Thread-safe. */
    default void release() {}

    /** Like {@link #release}, and frees its memory if no other slice shares it. No thread may be asking for slices. */
    default void discard() {
        release();
    }

    record InMemory(MemoryStore.Segment segment, int from, int to) implements Slice {
        @Override
        public long place() {
            return segment.place();
        }

        @Override
        public int bytes() {
            return to - from;
        }

        void appendTo(Buffer target) {
            segment.bytes().appendTo(target, from, to);
        }

        @Override
        public void loadInto(ItemLoader loader) {
            appendTo(loader.packed());
        }

        @Override
        public void discard() {
            segment.releaseIfOnly(from, to);
        }
    }

    record Spilled(long place, SpillStore.SharedFile file, SpillFile.Block block) implements Slice {
        @Override
        public int bytes() {
            return block.bytes();
        }

        @Override
        public void loadInto(ItemLoader loader) {
            file.content().read(block, loader.packed(), loader.scratch());
        }

        @Override
        public void release() {
            file.releaseBlock();
        }
    }

    /**
     * Runs of records that are read from the input again.
     *
     * @param offset where the first run starts
     * @param bounds the start and the end of each run, counted from {@code offset}
     * @param bytes the size of all runs
     * @param crc32c their checksum, by which an input that has changed is known
     */
    record InInput(long place, RecordInput input, long offset, int[] bounds, int records, int bytes, int crc32c)
            implements Slice {
        /** About what a slice takes on the heap beside its bounds. */
        private static final int OVERHEAD_BYTES = 80;

        long heapBytes() {
            return OVERHEAD_BYTES + (long) Integer.BYTES * bounds.length;
        }

        /** The end, in {@link #bounds}, of the runs from {@code first} on that lie close enough to be read as one. */
        int endOfRead(int first) {
            int end = first + 2;
            while (end < bounds.length && bounds[end] - bounds[end - 1] <= InputRuns.longestGap(input)) {
                end += 2;
            }
            return end;
        }

        @Override
        public void loadInto(ItemLoader loader) {
            loader.addFromInput(this);
        }
    }
}
