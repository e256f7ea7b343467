package org.totalsort.sort;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.Progress;
import org.totalsort.output.Batch;
import org.totalsort.output.FileSink;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Sink;
import org.totalsort.output.Sorted;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.read.Rejects;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Spool;

/**
 * Merges sorted inputs as a stream. Of equal records, the earlier input's comes first. Like GNU sort it does not check
 * that the inputs are sorted: it always takes the least of their next records.
 */
public final class Merger {
    /** Inputs open at once, which must fit a limit of 64 descriptors. More are merged in several passes. */
    private static final int MOST_INPUTS = 32;

    private static final int BATCH_BYTES = 256 << 10;
    private static final int BATCH_RECORDS = 16 << 10;

    private final JobContext context;
    private final Schema schema;
    private final BitSet seenKeys = new BitSet();
    private final ItemSorter identity = new ItemSorter();
    private @Nullable Rejects rejects;

    /** An input and its next item. */
    private static final class Run {
        final BatchCursor cursor;

        @Nullable
        Items items;

        int item;

        Run(BatchCursor cursor) {
            this.cursor = cursor;
        }

        void advance() {
            if (items == null || ++item == items.count()) {
                items = cursor.next();
                item = 0;
            }
        }
    }

    public Merger(JobContext context, Schema schema) {
        this.context = context;
        this.schema = schema;
    }

    public RecordCounts merge(Dataset dataset, OutputEncoding encoding, Sink sink) {
        List<RecordInput> inputs = dataset.inputs();
        rejects = dataset.rejects();
        if (rejects != null) {
            rejects.expect(inputs);
        }
        RecordCounts original = null;
        while (endOfGroup(inputs, 0) < inputs.size()) {
            context.meter().begin(Progress.Phase.MERGE, dataset.size());
            List<RecordInput> merged = new ArrayList<>();
            RecordCounts pass = new RecordCounts(0, 0);
            for (int from = 0, to; from < inputs.size(); from = to) {
                to = endOfGroup(inputs, from);
                Spool spool = context.space().newSpool("merged input", 0);
                RecordCounts group = mergeGroup(
                        inputs.subList(from, to), OutputEncoding.plain(schema), FileSink.into(spool, schema));
                pass = pass.plus(group);
                merged.add(RecordInput.ofRange(spool, 0, spool.size()));
            }
            original = original == null ? pass : original;
            inputs = merged;
        }
        context.meter().begin(Progress.Phase.MERGE, dataset.size());
        RecordCounts last = mergeGroup(inputs, encoding, sink);
        dataset.requireColumns(seenKeys);
        return original == null ? last : original;
    }

    /** As many inputs as may be open at once, with their decompressors, and at least one. */
    private int endOfGroup(List<RecordInput> inputs, int from) {
        long room = context.decoderBytes() / 2;
        int to = from;
        while (to < Math.min(from + MOST_INPUTS, inputs.size())) {
            room -= inputs.get(to).encoding().decoderBytes();
            if (room < 0 && to > from) {
                break;
            }
            to++;
        }
        return to;
    }

    private RecordCounts mergeGroup(List<RecordInput> inputs, OutputEncoding encoding, Sink sink) {
        Run[] runs = inputs.stream()
                .map(input -> new Run(new BatchCursor(input, schema).rejectingInto(rejects)))
                .toArray(Run[]::new);
        try {
            RecordCounts counts = runs.length == 0 ? new RecordCounts(0, 0) : drain(runs, sink);
            counts.reconcile(encoding, counts.records(), sink.records(), sink.bytes());
            return counts;
        } finally {
            for (Run run : runs) {
                run.cursor.addSeenKeys(seenKeys);
                run.cursor.close();
            }
        }
    }

    /** Runs a tournament, in which node {@code n} holds the winner of nodes {@code 2n} and {@code 2n + 1}. */
    private RecordCounts drain(Run[] runs, Sink sink) {
        int[] winners = new int[2 * runs.length];
        for (int run = 0; run < runs.length; run++) {
            runs[run].advance();
            winners[runs.length + run] = run;
        }
        for (int node = runs.length - 1; node > 0; node--) {
            winners[node] = winner(runs, winners[2 * node], winners[2 * node + 1]);
        }
        ItemList merged = new ItemList(schema.layout());
        Items taken = merged.items();
        Batch batch = sink.newBatch();
        boolean unique = schema.dropsDuplicates();
        long records = 0;
        long bytes = 0;
        for (Run run = runs[winners[1]]; run.items != null; run = runs[winners[1]], records++) {
            Items items = run.items;
            bytes += items.recordLength(run.item);
            if (!unique || taken.count() == 0 || taken.compare(taken.count() - 1, items, run.item, Extent.KEY) != 0) {
                if (merged.byteCount() >= BATCH_BYTES || taken.count() >= BATCH_RECORDS) {
                    flush(merged, batch, sink);
                }
                merged.add(items, run.item);
            }
            run.advance();
            for (int node = (runs.length + winners[1]) / 2; node > 0; node /= 2) {
                winners[node] = winner(runs, winners[2 * node], winners[2 * node + 1]);
            }
        }
        flush(merged, batch, sink);
        return new RecordCounts(records, bytes + records * schema.framing().terminatorBytes());
    }

    private static int winner(Run[] runs, int one, int other) {
        Items ones = runs[one].items;
        Items others = runs[other].items;
        if (ones == null || others == null) {
            return ones == null ? other : one;
        }
        int comparison = ones.compare(runs[one].item, others, runs[other].item, Extent.KEY_AND_TIEBREAK);
        return comparison < 0 || (comparison == 0 && one < other) ? one : other;
    }

    private void flush(ItemList merged, Batch batch, Sink sink) {
        int count = merged.items().count();
        long before = sink.bytes();
        batch.clear();
        batch.add(0, new Sorted(merged.items(), identity.inputOrder(count), count), 0, count);
        sink.write(batch);
        merged.clear();
        context.stepDone(sink.bytes() - before);
    }
}
