package org.totalsort.stream;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.format.Head;
import org.totalsort.format.Schema;
import org.totalsort.format.ZeroFree;
import org.totalsort.model.Format;
import org.totalsort.model.Place;
import org.totalsort.read.ChunkReader;
import org.totalsort.read.Dataset;
import org.totalsort.read.ItemParser;
import org.totalsort.storage.BlockInput;
import org.totalsort.storage.Source;

/** The output of a job as records, with the rows of any header first. */
public final class RecordsOutput extends Cursor<byte[]> {
    private static final String NAME = "the sorted records";
    private static final int CHUNK_BYTES = 128 << 10;
    private static final int BATCH_RECORDS = 4096;

    /** Runs a job into a stream, and says how it is written before its first byte. */
    public interface Job {
        void run(Place output, Consumer<Schema> listener);
    }

    private final BackgroundJob job;
    private final Buffer decoded = new Buffer();
    private volatile @Nullable Schema schema;
    private @Nullable Reading reading;
    private Items records = new Items(Schema.PLAIN_RECORDS);
    private int record;

    private record Reading(Dataset output, ChunkReader reader, ItemParser parser) {}

    private RecordsOutput(Job sort) {
        job = new BackgroundJob(
                (input, output) -> sort.run(new Place.Writing(NAME, output), written -> schema = written));
    }

    public static Stream<byte[]> of(Job job) {
        return new RecordsOutput(job).stream();
    }

    @Override
    boolean next(Consumer<? super byte[]> action) {
        Reading open = reading == null ? open() : reading;
        while (record == records.count()) {
            Items batch = open.parser.nextBatch();
            if (batch == null && !open.parser.nextChunk(open.reader)) {
                return false;
            }
            records = batch == null ? new Items(Schema.PLAIN_RECORDS) : batch;
            record = 0;
        }
        if (open.output.schema().order().format() instanceof Format.ByteArrays) {
            decoded.clear();
            ZeroFree.decode(records.data(), records.starts()[record], records.ends()[record++], decoded);
            action.accept(decoded.toByteArray());
        } else {
            action.accept(records.copyOfRecord(record++));
        }
        return true;
    }

    private Reading open() {
        Messages messages = new Messages(job.output.take(null));
        Schema written = requireNonNull(schema).tolerating();
        Dataset output = Dataset.ofParts(List.of(Source.ofStream(NAME, () -> messages)), written);
        byte[] header = Buffer.of(written.header()).array();
        records.pointAt(header);
        written.framing()
                .scan(
                        header,
                        Head.ofWhole(written.header()).textStart(),
                        written.header().length,
                        Integer.MAX_VALUE,
                        records);
        reading = new Reading(
                output,
                new ChunkReader(output.inputs(), written, CHUNK_BYTES),
                ItemParser.ofRecords(written, BATCH_RECORDS));
        return reading;
    }

    @Override
    void release() {
        try (job) {
            if (reading != null) {
                reading.reader.close();
            }
        }
    }

    private final class Messages extends BlockInput {
        private @Nullable Buffer message;
        private int at;

        Messages(@Nullable Buffer first) {
            message = first;
        }

        @Override
        public int read(byte[] target, int from, int length) {
            if (message != null && at == message.length()) {
                message = job.output.take(message);
                at = 0;
            }
            if (message == null) {
                return -1;
            }
            int count = Math.min(length, message.length() - at);
            System.arraycopy(message.array(), at, target, from, count);
            at += count;
            return count;
        }
    }
}
