package org.totalsort.stream;

import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.Progress;
import org.totalsort.output.Batch;
import org.totalsort.output.FileSink;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Sink;
import org.totalsort.output.Sorted;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.sort.Sorter;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;

/**
 * Takes packed items and gives back their records in order. A few are sorted on the caller's thread. Only more than that
 * start the engine, which then routes and spills while the caller goes on.
 */
final class ItemSort implements AutoCloseable {
    /** About one bucket, which the engine would sort on one thread too. */
    private static final int MOST_HELD_BYTES = 1 << 20;

    private static final int MESSAGE_BYTES = 128 << 10;

    private final ObjectJob<?> job;
    private final OutputEncoding encoding;
    private final Buffer packed = new Buffer();
    private @Nullable BackgroundJob engine;
    private @Nullable Buffer given;
    private boolean heldAreGiven;

    ItemSort(ObjectJob<?> job) {
        this.job = job;
        encoding = OutputEncoding.plain(Schema.ofKeyed(job.unique()));
    }

    /** Where items are to be appended, each time followed by {@link #added}. */
    Buffer packed() {
        return packed;
    }

    void added() {
        if (packed.length() >= (engine == null ? MOST_HELD_BYTES : MESSAGE_BYTES)) {
            engine = engine == null ? new BackgroundJob(this::runEngine) : engine;
            engine.input.write(packed.array(), 0, packed.length());
            packed.clear();
        }
    }

    private void runEngine(Pipe input, Pipe output) {
        AtomicReference<@Nullable Buffer> last = new AtomicReference<>();
        Predicate<Buffer> blocks = target -> {
            Buffer block = input.take(last.get());
            last.set(block);
            if (block != null) {
                target.write(block.array(), 0, block.length());
            }
            return block != null;
        };
        Meter meter = new Meter(job.listener());
        JobContext.run(
                job.resources(),
                meter,
                context -> new Sorter(context, encoding).sortPacked(blocks, Source.STREAM, sinkOf(output)));
        meter.end();
    }

    private Sink sinkOf(OutputStream out) {
        return new FileSink(out, "the sorted objects", encoding, false);
    }

    void endInput() {
        if (engine != null) {
            engine.input.write(packed.array(), 0, packed.length());
            engine.input.end(null);
        }
    }

    /** The next whole records, valid until the next call, or null after the last. */
    @Nullable
    Buffer next() {
        if (engine != null) {
            given = engine.output.take(given);
            return given;
        }
        Buffer all = heldAreGiven ? null : sortHeld();
        heldAreGiven = true;
        return all;
    }

    private Buffer sortHeld() {
        Failures.checkCancelled();
        Meter meter = new Meter(job.listener());
        meter.begin(Progress.Phase.SORT, packed.length());
        Items items = new Items(encoding.schema().layout());
        PackedItems.unpack(packed, 0, Integer.MAX_VALUE, items);
        ItemSorter sorter = new ItemSorter();
        int[] order = sorter.sort(items, Extent.KEY_AND_TIEBREAK);
        int count = job.unique() ? sorter.dropDuplicates(items) : items.count();
        Buffer records = new Buffer();
        Sink sink = sinkOf(records);
        Batch batch = sink.newBatch();
        batch.add(0, new Sorted(items, order, count), 0, count);
        sink.write(batch);
        meter.advance(packed.length());
        meter.end();
        return records;
    }

    @Override
    public void close() {
        BackgroundJob running = engine;
        engine = null;
        given = null;
        if (running != null) {
            running.close();
        }
    }
}
