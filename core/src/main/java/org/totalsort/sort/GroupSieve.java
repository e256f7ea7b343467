package org.totalsort.sort;

import java.util.Arrays;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;

/** Hands batches to {@link GroupTable}s that several threads share. It belongs to one thread. */
final class GroupSieve {
    /** Unknown to whoever made the input, so that no input is slow by design. */
    private static final long SEED = System.nanoTime();

    private final Items rest;
    private int[] hashes = new int[0];
    private int[] byTable = new int[0];
    private int[] hashesByTable = new int[0];
    private boolean[] absorbed = new boolean[0];

    /** Keeps the compiler from dropping loads that only fill the cache. */
    @SuppressWarnings("unused")
    private int touched;

    GroupSieve(Layout layout) {
        rest = new Items(layout);
    }

    /** How many items of a batch are in the group of an earlier one, give or take a collision. */
    int repeatsIn(Items items) {
        hash(items);
        Arrays.sort(hashes, 0, items.count());
        int repeats = 0;
        for (int item = 1; item < items.count(); item++) {
            repeats += hashes[item] == hashes[item - 1] ? 1 : 0;
        }
        return repeats;
    }

    /** Returns the items that no table has absorbed. The number of tables is a power of two, from two on. */
    Items sift(Items items, long place, GroupTable[] tables, int firstTable) {
        hash(items);
        int[] ends = groupByTable(items.count(), tables.length);
        for (int turn = 0; turn < tables.length; turn++) {
            int table = (firstTable + turn) % tables.length;
            synchronized (tables[table]) {
                for (int from = table == 0 ? 0 : ends[table - 1]; from < ends[table]; from += GroupTable.LOOKAHEAD) {
                    int to = Math.min(from + GroupTable.LOOKAHEAD, ends[table]);
                    tables[table].touch(hashesByTable, from, to);
                    absorb(tables[table], items, from, to, place);
                }
            }
        }
        rest.clear();
        rest.pointAt(items.data());
        for (int item = 0; item < items.count(); item++) {
            if (!absorbed[item]) {
                rest.add(items.starts()[item], items.keyEnds()[item], items.ends()[item]);
            }
        }
        return rest;
    }

    private void hash(Items items) {
        if (hashes.length < items.count()) {
            hashes = new int[items.starts().length];
            byTable = new int[hashes.length];
            hashesByTable = new int[hashes.length];
            absorbed = new boolean[hashes.length];
        }
        int[] groupEnds = items.ends(Extent.KEY);
        for (int item = 0; item < items.count(); item++) {
            hashes[item] = Words.hash(items.data(), items.starts()[item], groupEnds[item], SEED);
        }
    }

    /** Returns where each table's items end in {@link #byTable}. */
    private int[] groupByTable(int count, int tables) {
        int shift = Integer.numberOfLeadingZeros(tables) + 1;
        int[] cursors = new int[tables + 1];
        for (int item = 0; item < count; item++) {
            cursors[(hashes[item] >>> shift) + 1]++;
        }
        for (int table = 1; table < tables; table++) {
            cursors[table] += cursors[table - 1];
        }
        for (int item = 0; item < count; item++) {
            int place = cursors[hashes[item] >>> shift]++;
            byTable[place] = item;
            hashesByTable[place] = hashes[item];
        }
        return cursors;
    }

    private void absorb(GroupTable table, Items items, int from, int to, long place) {
        int[] groupEnds = items.ends(Extent.KEY);
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += items.data()[items.starts()[byTable[i]]];
        }
        touched = sum;
        for (int i = from; i < to; i++) {
            int item = byTable[i];
            absorbed[item] = table.absorb(items, item, groupEnds[item], hashesByTable[i], place);
        }
    }
}
