package org.totalsort.read;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;

/** Reads one input from start to end, a batch at a time, on one thread and in little memory. */
public final class BatchCursor implements AutoCloseable {
    /** Small enough to stay in the processor's cache, and for dozens of cursors to be open at once. */
    private static final int CHUNK_BYTES = 256 << 10;

    private static final int BATCH_RECORDS = 4096;

    private final RecordInput input;
    private final ChunkReader reader;
    private final ItemParser parser;

    public BatchCursor(RecordInput input, Schema schema) {
        this.input = input;
        reader = new ChunkReader(List.of(input), schema, CHUNK_BYTES);
        parser = new ItemParser(schema, BATCH_RECORDS);
    }

    /** See {@link ItemParser#rejectingInto}. */
    public BatchCursor rejectingInto(@Nullable Rejects target) {
        parser.rejectingInto(target);
        return this;
    }

    /** The next items, valid until the next call, or null after the last. */
    public @Nullable Items next() {
        Items batch = parser.nextBatch();
        while (batch == null && parser.nextChunk(reader)) {
            batch = parser.nextBatch();
        }
        if (batch == null) {
            input.checkUnchanged();
        }
        return batch;
    }

    @Override
    public void close() {
        reader.close();
    }

    public void addSeenKeys(BitSet seen) {
        parser.addSeenKeys(seen);
    }
}
