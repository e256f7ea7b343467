package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.SortException;
import org.totalsort.output.Batch;
import org.totalsort.output.Cutter;
import org.totalsort.output.Sorted;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.OrderCheck;

/** Takes the least of the next items of some cursors, again and again. Node n holds the winner of nodes 2n and 2n + 1. */
final class Tournament {
    private static final int ROUND_BYTES = 256 << 10;
    private static final int ROUND_RECORDS = 16 << 10;

    /** Merged items that one worker turns into a batch. It is reused. */
    static final class Round {
        /** The items from {@code first} on belong to a part. */
        private record Cut(int first, int part) {}

        private final ItemList merged;
        private final List<Cut> cuts = new ArrayList<>();
        private final ItemSorter identity = new ItemSorter();
        private long number;
        private long bytes;

        Round(Layout layout) {
            merged = new ItemList(layout);
        }

        long number() {
            return number;
        }

        long bytes() {
            return bytes;
        }

        void addTo(Batch batch) {
            int count = merged.items().count();
            Sorted sorted = new Sorted(merged.items(), identity.inputOrder(count), count);
            for (int cut = 0; cut < cuts.size(); cut++) {
                batch.add(
                        cuts.get(cut).part,
                        sorted,
                        cuts.get(cut).first,
                        cut + 1 < cuts.size() ? cuts.get(cut + 1).first : count);
            }
        }
    }

    /** A cursor and its next item. */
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

    private final Run[] runs;
    private final int[] winners;
    private final Cutter cutter;
    private final boolean unique;
    private final boolean checks;
    private final int terminatorBytes;

    /** The last item of the round before. */
    private final ItemList previous;

    private long rounds;
    private long records;
    private long bytes;
    private long offset;
    private int part;

    /** A round that failed has left the runs in no defined state. */
    private boolean ended;

    /** Unless it {@code checks}, it does as GNU sort does and takes the cursors to be sorted. */
    Tournament(List<BatchCursor> cursors, Schema schema, Cutter cutter, boolean checks) {
        this.cutter = cutter;
        this.checks = checks;
        unique = schema.dropsDuplicates();
        terminatorBytes = schema.framing().terminatorBytes();
        previous = new ItemList(schema.layout());
        runs = cursors.stream().map(Run::new).toArray(Run[]::new);
        winners = new int[2 * runs.length];
        ended = runs.length == 0;
        for (int run = 0; run < runs.length; run++) {
            runs[run].advance();
            winners[runs.length + run] = run;
        }
        for (int node = runs.length - 1; node > 0; node--) {
            winners[node] = winner(winners[2 * node], winners[2 * node + 1]);
        }
    }

    synchronized RecordCounts counts() {
        return new RecordCounts(records, bytes + records * terminatorBytes);
    }

    /** Fills the round with the next items, or returns false if none are left. */
    synchronized boolean play(Round round) {
        if (ended) {
            return false;
        }
        ended = true;
        ItemList merged = round.merged;
        Items taken = merged.items();
        merged.clear();
        long before = bytes + records * terminatorBytes;
        for (Run run = runs[winners[1]];
                run.items != null && merged.byteCount() < ROUND_BYTES && taken.count() < ROUND_RECORDS;
                run = runs[winners[1]]) {
            records++;
            bytes += run.items.recordLength(run.item);
            if (!(unique || checks) || follows(taken.count() == 0 ? previous.items() : taken, run.items, run)) {
                merged.add(run.items, run.item);
            }
            run.advance();
            for (int node = (runs.length + winners[1]) / 2; node > 0; node /= 2) {
                winners[node] = winner(winners[2 * node], winners[2 * node + 1]);
            }
        }
        if (taken.count() == 0) {
            return false;
        }
        round.number = rounds++;
        round.bytes = bytes + records * terminatorBytes - before;
        cut(round);
        previous.clear();
        previous.add(taken, taken.count() - 1);
        ended = false;
        return true;
    }

    /** Whether the run's item is to be written after the last of the {@code earlier} ones. */
    private boolean follows(Items earlier, Items items, Run run) {
        int last = earlier.count() - 1;
        if (checks && last >= 0 && earlier.compare(last, items, run.item, Extent.KEY_AND_TIEBREAK) > 0) {
            throw new SortException(SortException.Kind.INPUT, run.cursor.inputName() + ": " + OrderCheck.DISORDER);
        }
        return !unique || last < 0 || earlier.compare(last, items, run.item, Extent.KEY) != 0;
    }

    /** A stream cannot see where a key ends, so a part starts with the first key that begins in its share. */
    private void cut(Round round) {
        Items items = round.merged.items();
        round.cuts.clear();
        round.cuts.add(new Round.Cut(0, part));
        boolean reachesNextPart = cutter.partOfKey(items, items.count() - 1, offset + round.bytes, 1, 0) != part;
        for (int item = 0, at = 0;
                reachesNextPart && item < items.count();
                at += items.recordLength(item++) + terminatorBytes) {
            Items earlier = item == 0 ? previous.items() : items;
            boolean startsKey = !cutter.keepsKeysWhole()
                    || earlier.count() == 0
                    || earlier.compare(Math.max(item - 1, 0), items, item, Extent.KEY) != 0;
            int own = startsKey
                    ? cutter.partOfKey(items, item, offset + at, 1, items.recordLength(item) + terminatorBytes)
                    : part;
            if (own != part) {
                part = own;
                round.cuts.add(new Round.Cut(item, part));
            }
        }
        offset += round.bytes;
    }

    private int winner(int one, int other) {
        Items ones = runs[one].items;
        Items others = runs[other].items;
        if (ones == null || others == null) {
            return ones == null ? other : one;
        }
        int comparison = ones.compare(runs[one].item, others, runs[other].item, Extent.KEY_AND_TIEBREAK);
        return comparison < 0 || (comparison == 0 && one < other) ? one : other;
    }
}
