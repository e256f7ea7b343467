package org.totalsort.spi;

import java.io.OutputStream;
import java.io.Serializable;

/** The two tasks of a sort. Between them, the engine brings each part its blocks, best in the order of their numbers. */
public interface SortTasks extends Serializable {
    /** Takes the blocks that a split is routed into. */
    interface BlockSink {
        /** No two blocks of a job have the same number, and none is negative. The array is reused. */
        void accept(int part, long number, byte[] bytes, int length);
    }

    /** Gives one part its blocks. It is called by one thread at a time. */
    interface BlockSource {
        /** Hands the next block to the sink, or returns false if none is left. */
        boolean next(BlockSink sink);

        /** If not, the task puts the blocks in order itself, where their order matters. */
        default boolean isInOrder() {
            return true;
        }
    }

    void route(Split split, TaskContext context, BlockSink sink);

    /** Writes a part and leaves its file open. Returns the report that the client is to be given. */
    byte[] sort(int part, TaskContext context, BlockSource blocks, OutputStream file);
}
