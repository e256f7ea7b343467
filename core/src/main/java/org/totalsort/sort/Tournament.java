package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.kernel.LoserTree;
import org.totalsort.model.SortException;
import org.totalsort.output.Batch;
import org.totalsort.output.Cutter;
import org.totalsort.output.Sorted;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.OrderCheck;

/** Merges the items of some cursors into rounds, and decides their parts. Thread-safe. */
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

    private final List<BatchCursor> cursors;

    /** Each cursor's current batch, which is empty once it has ended. */
    private final Items[] batches;

    private final LoserTree tree;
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
        this.cursors = cursors;
        batches = new Items[cursors.size()];
        tree = new LoserTree(cursors.size(), schema.layout());
        ended = cursors.isEmpty();
        for (int run = 0; run < batches.length; run++) {
            refill(run);
        }
    }

    private void refill(int run) {
        Items next = cursors.get(run).next();
        batches[run] = next == null ? new Items(previous.items().layout()) : next;
        tree.refill(run, batches[run]);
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
        while (batches[tree.winner()].count() > 0
                && merged.byteCount() < ROUND_BYTES
                && taken.count() < ROUND_RECORDS) {
            int run = tree.winner();
            int item = tree.item();
            records++;
            bytes += batches[run].recordLength(item);
            if (follows(taken.count() == 0 ? previous.items() : taken, run, item)) {
                merged.add(batches[run], item);
            }
            if (!tree.advance()) {
                refill(run);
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
    private boolean follows(Items earlier, int run, int item) {
        int last = earlier.count() - 1;

        if (checks && last >= 0 && earlier.compare(last, batches[run], item, Extent.KEY_AND_TIEBREAK) > 0) {
            throw new SortException(
                    SortException.Kind.INPUT, cursors.get(run).inputName() + ": " + OrderCheck.DISORDER);
        }
        return !unique || last < 0 || earlier.compare(last, batches[run], item, Extent.KEY) != 0;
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
}
