package org.totalsort.partition;

import java.util.List;
import java.util.stream.LongStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.kernel.ItemSorter;
import org.totalsort.model.Manifest;

/**
 * Where a sample says that the parts should begin.
 *
 * @param starts the first item of each part but the first; fewer than asked for if keys are few
 * @param positions their positions in the input, which decide between equal items when keys are spread
 * @param hotKeys the keys that are large enough to unbalance the parts
 */
public record SampledCuts(Items starts, long[] positions, List<Manifest.HotKey> hotKeys) {
    /** Cuts at the key boundary nearest to each share of the weight, or with {@code spread} at the nearest item. */
    public static SampledCuts of(Sample unordered, Schema schema, int parts, boolean spread) {
        Sample sample = unordered.inInputOrder();
        Items items = sample.items();
        int[] order = new ItemSorter().sort(items, Extent.SPAN);
        ItemList starts = new ItemList(items.layout());
        LongStream.Builder positions = LongStream.builder();
        Shares shares = new Shares(sample.totalWeight(), parts);
        HotKeys hotKeys = new HotKeys(schema, shares);
        long offset = 0;
        int previousPart = 0;
        for (int from = 0, to = 0; from < items.count(); from = to) {
            long weight = 0;
            do {
                weight += sample.weight(order[to++]);
            } while (!spread && to < items.count() && items.compare(order[from], items, order[to], Extent.KEY) == 0);
            int part = shares.partOf(offset, weight);
            if (part > previousPart && from > 0) {
                starts.add(items, order[from]);
                positions.add(sample.position(order[from]));
            }
            if (to - from > 1) {
                hotKeys.consider(items, order[from], weight);
            }
            previousPart = part;
            offset += weight;
        }
        return new SampledCuts(starts.items(), positions.build().toArray(), hotKeys.list());
    }
}
