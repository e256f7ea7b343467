package org.totalsort.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.io.Spool;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.Progress;
import org.totalsort.output.Batch;
import org.totalsort.output.FileSink;
import org.totalsort.output.Shape;
import org.totalsort.output.Sink;
import org.totalsort.output.Sorted;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Body;
import org.totalsort.read.Dataset;

/**
 * Merges sorted inputs as a stream. Of equal records, the earlier input's comes first. Like GNU sort it does not check
 * that the inputs are sorted: it always takes the least of their next records.
 */
final class Merger {
    /** Inputs open at once, which must fit a limit of 64 descriptors. More are merged in several passes. */
    private static final int MOST_INPUTS = 32;

    private static final int BATCH_BYTES = 256 << 10;
    private static final int BATCH_RECORDS = 16 << 10;

    private final Workshop workshop;
    private final Schema schema;
    private final ItemSorter identity = new ItemSorter();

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

    Merger(Workshop workshop, Schema schema) {
        this.workshop = workshop;
        this.schema = schema;
    }

    Tally merge(Dataset dataset, Shape shape, Sink sink) {
        List<Body> inputs = dataset.bodies();
        Tally original = null;
        while (endOfGroup(inputs, 0) < inputs.size()) {
            workshop.meter().begin(Progress.Phase.MERGE, dataset.size());
            List<Body> merged = new ArrayList<>();
            Tally pass = new Tally(0, 0);
            for (int from = 0, to; from < inputs.size(); from = to) {
                to = endOfGroup(inputs, from);
                Spool spool = workshop.space().newSpool("merged input", 0);
                Tally group = mergeGroup(inputs.subList(from, to), Shape.plain(schema), FileSink.into(spool, schema));
                pass = new Tally(pass.records() + group.records(), pass.bytes() + group.bytes());
                merged.add(Body.ofRange(spool, 0, spool.size()));
            }
            original = original == null ? pass : original;
            inputs = merged;
        }
        workshop.meter().begin(Progress.Phase.MERGE, dataset.size());
        Tally last = mergeGroup(inputs, shape, sink);
        schema.requireColumns(schema.seenColumns());
        return original == null ? last : original;
    }

    /** As many inputs as may be open at once, with their decompressors, and at least one. */
    private int endOfGroup(List<Body> inputs, int from) {
        long room = workshop.decoderBytes() / 2;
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

    private Tally mergeGroup(List<Body> inputs, Shape shape, Sink sink) {
        Run[] runs = inputs.stream()
                .map(body -> new Run(new BatchCursor(body, schema)))
                .toArray(Run[]::new);
        try {
            Tally tally = runs.length == 0 ? new Tally(0, 0) : drain(runs, sink);
            tally.reconcile(shape, tally.records(), sink.records(), sink.bytes());
            return tally;
        } finally {
            for (Run run : runs) {
                run.cursor.close();
            }
        }
    }

    /** Runs a tournament, in which node {@code n} holds the winner of nodes {@code 2n} and {@code 2n + 1}. */
    private Tally drain(Run[] runs, Sink sink) {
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
        return new Tally(records, bytes + records * schema.framing().terminatorBytes());
    }

    private static int winner(Run[] runs, int one, int other) {
        Items ones = runs[one].items;
        Items others = runs[other].items;
        if (ones == null || others == null) {
            return ones == null ? other : one;
        }
        int comparison = ones.compare(runs[one].item, others, runs[other].item, Extent.SPAN);
        return comparison < 0 || (comparison == 0 && one < other) ? one : other;
    }

    private void flush(ItemList merged, Batch batch, Sink sink) {
        int count = merged.items().count();
        long before = sink.bytes();
        batch.clear();
        batch.add(0, new Sorted(merged.items(), identity.inputOrder(count), count), 0, count);
        sink.write(batch);
        merged.clear();
        workshop.stepDone(sink.bytes() - before);
    }
}
