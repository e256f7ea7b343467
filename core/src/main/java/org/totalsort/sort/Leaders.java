package org.totalsort.sort;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Workers;

/**
 * Passes on only the items of a source that can still make a {@link Limit}. It holds the best so far, and drops whatever
 * comes after the last of them. Should they outgrow their memory, the sort takes over, and the last bound still applies.
 */
final class Leaders implements ItemSource {
    /** What an item costs beside its bytes, here and while it is sorted. */
    private static final int ITEM_OVERHEAD = 48;

    /** Choosing among fewer would be done too often. */
    private static final int LEAST_SPARE_ITEMS = 1024;

    /** What is left of a batch. */
    private record Held(long place, ItemList list) {}

    /** The last item that makes the cut so far, and the place of its batch. */
    private record Bound(Items item, long place) {}

    private final ItemSource source;
    private final Limit limit;
    private final Layout layout;
    private final boolean unique;
    private final Extent extent;
    private final long mostBytes;
    private final Deque<Held> held = new ArrayDeque<>();
    private long heldItems;
    private long itemsAfterChoice;
    private volatile long heldBytes;
    private volatile @Nullable Bound bound;

    /** Reads the source as far as its leaders fit. */
    Leaders(ItemSource source, Limit limit, Schema schema, JobContext context, int threads) {
        this.source = source;
        this.limit = limit;
        layout = schema.layout();
        unique = schema.dropsDuplicates();
        extent = unique || limit.counts() ? layout.identity() : Extent.KEY_AND_TIEBREAK;
        mostBytes = context.tuning().leaderBytes();
        Workers.repeat(
                threads,
                worker -> source.read(worker, (items, place, origin) -> hold(items, place)) && heldBytes < mostBytes);
        choose();
    }

    private boolean canLead(Items items, int item, long place, @Nullable Bound last) {
        int comparison = last == null ? -1 : items.compare(item, last.item, 0, extent);
        // An equal item counts too, or may be the better one of its group. Otherwise the earlier one wins.
        return comparison < 0
                || (comparison == 0
                        && (limit.counts() || (unique && layout.grouped()) || place < requireNonNull(last).place));
    }

    private ItemList contenders(Items items, long place) {
        Bound last = bound;
        ItemList list = new ItemList(layout);
        int[] ends = items.ends(extent);
        long boundWord = last == null
                ? 0
                : Words.keyWord(
                        last.item.data(), last.item.starts()[0], last.item.ends(extent)[0]);
        for (int item = 0; item < items.count() && limit.records() > 0; item++) {
            // Nearly all items lose by their first word.
            boolean beyond = last != null
                    && layout.direct(Long.compare(
                                    Words.keyWord(items.data(), items.starts()[item], ends[item]), boundWord))
                            > 0;
            if (!beyond && canLead(items, item, place, last)) {
                list.add(items, item);
            }
        }
        return list;
    }

    private void hold(Items items, long place) {
        List<Held> own = List.of(new Held(place, contenders(items, place)));
        // Where the input runs against the order, every item is a contender, so each thread thins out its own.
        add(own.get(0).list.items().count() / 2 > limit.records() ? best(own) : own);
    }

    private synchronized void add(List<Held> batches) {
        batches.forEach(this::keep);
        boolean pressed = heldBytes >= mostBytes && heldItems > limit.records() && heldItems > itemsAfterChoice * 5 / 4;
        if (pressed || heldItems / 2 > Math.max(limit.records(), itemsAfterChoice) + LEAST_SPARE_ITEMS) {
            choose();
        }
    }

    private void keep(Held batch) {
        int count = batch.list.items().count();
        if (count > 0) {
            held.add(batch);
            heldItems += count;
            heldBytes = heldBytes + batch.list.byteCount() + (long) ITEM_OVERHEAD * count;
        }
    }

    private synchronized void choose() {
        List<Held> inOrder =
                held.stream().sorted(Comparator.comparingLong(Held::place)).toList();
        List<Held> chosen = heldItems > limit.records() ? best(inOrder) : inOrder;
        held.clear();
        heldItems = 0;
        heldBytes = 0;
        chosen.forEach(this::keep);
        itemsAfterChoice = heldItems;
    }

    /** What makes the cut of batches that are in input order. It also tightens the bound. */
    private List<Held> best(List<Held> batches) {
        Items all = joined(batches);
        int[] order = new ItemSorter().sort(all, Extent.KEY_AND_TIEBREAK);
        BitSet chosen = new BitSet();
        long taken = 0;
        int last = -1;
        for (int rank = 0; rank < all.count(); rank++) {
            boolean repeats =
                    (unique || limit.counts()) && last >= 0 && all.compare(last, all, order[rank], extent) == 0;
            if (!repeats && taken++ == limit.records()) {
                break;
            }
            last = repeats ? last : order[rank];
            chosen.set(order[rank], !repeats || limit.counts());
        }
        List<Held> best = new ArrayList<>();
        int first = 0;
        for (Held batch : batches) {
            int end = first + batch.list.items().count();
            ItemList list = new ItemList(layout);
            for (int item = chosen.nextSetBit(first); item >= 0 && item < end; item = chosen.nextSetBit(item + 1)) {
                list.add(all, item);
            }
            if (taken >= limit.records() && last >= first && last < end) {
                tighten(all, last, batch.place);
            }
            best.add(new Held(batch.place, list));
            first = end;
        }
        return best;
    }

    private Items joined(List<Held> batches) {
        if (batches.size() == 1) {
            return batches.get(0).list.items();
        }
        ItemList all = new ItemList(layout);
        for (Held batch : batches) {
            for (int item = 0; item < batch.list.items().count(); item++) {
                all.add(batch.list.items(), item);
            }
        }
        return all.items();
    }

    private synchronized void tighten(Items items, int item, long place) {
        if (canLead(items, item, place, bound)) {
            ItemList copy = new ItemList(layout);
            copy.add(items, item);
            bound = new Bound(copy.items(), place);
        }
    }

    private synchronized @Nullable Held nextHeld() {
        return held.poll();
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        Held next = nextHeld();
        if (next != null) {
            receiver.accept(next.list.items(), next.place, null);
            return true;
        }
        return source.read(worker, (items, place, origin) -> {
            Items left = bound == null ? items : contenders(items, place).items();
            if (left.count() > 0) {
                receiver.accept(left, place, null);
            }
        });
    }
}
