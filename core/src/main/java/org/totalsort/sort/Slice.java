package org.totalsort.sort;

import org.totalsort.bytes.Buffer;
import org.totalsort.runtime.SpillFile;

/** Some neighbouring items of one bucket, packed, in memory or in a spill file. */
sealed interface Slice {
    /** The series of inputs that it comes from; see {@link ItemSource}. */
    int lane();

    int bytes();

    void appendTo(Buffer target, Buffer scratch);

    /** Frees the memory of a slice that will not be read again, if no other slice shares it. */
    default void discard() {}

    record InMemory(int lane, MemoryStore.Segment segment, int from, int to) implements Slice {
        @Override
        public int bytes() {
            return to - from;
        }

        @Override
        public void appendTo(Buffer target, Buffer scratch) {
            segment.bytes().appendTo(target, from, to);
        }

        @Override
        public void discard() {
            segment.releaseIfOnly(from, to);
        }
    }

    record Spilled(int lane, SpillFile file, SpillFile.Block block) implements Slice {
        @Override
        public int bytes() {
            return block.bytes();
        }

        @Override
        public void appendTo(Buffer target, Buffer scratch) {
            file.read(block, target, scratch);
        }
    }
}
