package org.totalsort.output;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.partition.HotKeys;
import org.totalsort.partition.Shares;

/**
 * Cuts at the boundary nearest to each equal share of the bytes.
 *
 * @param shares the shares
 * @param keepsKeysWhole whether a boundary lies between keys; if not, between any two records
 * @param terminatorBytes what a record has in the output beside its own bytes
 * @param hotKeys told of each run of one key that a share starts in
 */
public record ExactCutter(Shares shares, boolean keepsKeysWhole, int terminatorBytes, HotKeys hotKeys)
        implements Cutter {
    @Override
    public int partOfKey(Items items, int item, long offset, long records, long bytes) {
        if (records > 1 && shares.lastStartingBy(offset - 1) < shares.lastStartingBy(offset + bytes - 1)) {
            hotKeys.consider(items, item, bytes);
        }
        return shares.partOf(offset, bytes);
    }

    @Override
    public void cut(Sorted sorted, long offset, Batch batch) {
        int part = shares.lastStartingBy(offset - 1);
        int pieceStart = 0;
        int place = 0;
        long placeOffset = offset;
        while (part + 1 < shares.parts()) {
            long target = shares.start(part + 1);
            while (place < sorted.count() && placeOffset + size(sorted, place) <= target) {
                placeOffset += size(sorted, place++);
            }
            if (place == sorted.count()) {
                break;
            }
            int runStart = place;
            long runOffset = placeOffset;
            while (keepsKeysWhole && runStart > 0 && sorted.areEqual(runStart - 1, runStart, Extent.KEY)) {
                runOffset -= size(sorted, --runStart);
            }
            do {
                placeOffset += size(sorted, place++);
            } while (keepsKeysWhole && place < sorted.count() && sorted.areEqual(runStart, place, Extent.KEY));
            batch.add(part, sorted, pieceStart, runStart);
            int runPart = partOfKey(
                    sorted.items(), sorted.order()[runStart], runOffset, place - runStart, placeOffset - runOffset);
            batch.add(runPart, sorted, runStart, place);
            pieceStart = place;
            part = shares.lastStartingBy(placeOffset - 1);
        }
        batch.add(part, sorted, pieceStart, sorted.count());
    }

    private int size(Sorted sorted, int place) {
        return sorted.items().recordLength(sorted.order()[place]) + terminatorBytes;
    }
}
