package org.totalsort.read;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    private final List<RecordInput> inputs;
    private final ChunkReader reader;
    private final ItemParser parser;

    public BatchCursor(RecordInput input, Schema schema) {
        this(Dataset.of(List.of(input), schema, UTF_8));
    }

    /** Reads the inputs one after another, in the dataset's {@linkplain ItemParser#ofPass one pass}. */
    public BatchCursor(Dataset dataset) {
        inputs = dataset.inputs();
        reader = new ChunkReader(inputs, dataset.schema(), CHUNK_BYTES);
        parser = ItemParser.ofPass(dataset, BATCH_RECORDS);
    }

    /** The name of the input that the last batch ended in. */
    public String inputName() {
        return parser.inputName();
    }

    /** The next items, valid until the next call, or null after the last. */
    public @Nullable Items next() {
        Items batch = parser.nextBatch();
        while (batch == null && parser.nextChunk(reader)) {
            batch = parser.nextBatch();
        }
        if (batch == null) {
            inputs.forEach(RecordInput::checkUnchanged);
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
