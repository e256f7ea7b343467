package org.totalsort.sort;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.Progress;
import org.totalsort.output.Batch;
import org.totalsort.output.Cutter;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Sink;
import org.totalsort.output.Sorted;
import org.totalsort.read.ChunkReader;
import org.totalsort.read.Dataset;
import org.totalsort.read.ItemParser;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Tuning;
import org.totalsort.runtime.Workers;

/** Cuts records that are in order already into parts, on all workers, without sorting or even keying them again. */
public final class SortedCopier {
    private SortedCopier() {}

    /** The cutter must be one that may cut between any two records. */
    public static void copy(Dataset sorted, Cutter cutter, OutputEncoding encoding, Sink sink, JobContext context) {
        Tuning tuning = context.tuning();
        Schema schema = sorted.schema();
        OrderedWriter writer = new OrderedWriter(sink, tuning.threads());
        List<ItemParser> parsers = Stream.generate(() -> ItemParser.ofRecords(schema, tuning.batchRecords()))
                .limit(tuning.threads())
                .toList();
        AtomicLong records = new AtomicLong();
        context.meter().begin(Progress.Phase.SORT, sorted.size());
        try (ChunkReader reader = new ChunkReader(sorted.inputs(), schema, tuning.chunkBytes())) {
            Workers.repeat(tuning.threads(), worker -> {
                ItemParser parser = parsers.get(worker);
                if (!parser.nextChunk(reader)) {
                    return false;
                }
                ItemSorter identity = WorkerBuffers.of(context, worker, schema).sorter;
                Batch batch = writer.acquire(parser.sequence());
                for (Items items = parser.nextBatch(); items != null; items = parser.nextBatch()) {
                    cutter.cut(
                            new Sorted(items, identity.inputOrder(items.count()), items.count()),
                            parser.offsetOf(0),
                            batch);
                    records.addAndGet(items.count());
                }
                writer.publish(parser.sequence());
                context.stepDone(parser.chunkBytes());
                return true;
            });
        }
        new RecordCounts(records.get(), sorted.size())
                .reconcile(encoding, sink.records(), sink.records(), sink.bytes());
    }
}
