package org.totalsort.partition;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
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
        IntPredicate sameKey =
                place -> !spread && items.compare(order[place - 1], items, order[place], Extent.KEY) == 0;
        int[] places = Shares.partStarts(items.count(), parts, place -> sample.weight(order[place]), sameKey);
        ItemList starts = new ItemList(items.layout());
        Arrays.stream(places).forEach(place -> starts.add(items, order[place]));
        HotKeys hotKeys = new HotKeys(schema, new Shares(sample.totalWeight(), parts));
        long weight = 0;
        for (int place = 0, first = 0; place < items.count(); place++) {
            weight += sample.weight(order[place]);
            if (place + 1 == items.count() || !sameKey.test(place + 1)) {
                hotKeys.consider(items, order[first], place > first ? weight : 0);
                first = place + 1;
                weight = 0;
            }
        }
        return new SampledCuts(
                starts.items(),
                Arrays.stream(places)
                        .mapToLong(place -> sample.position(order[place]))
                        .toArray(),
                hotKeys.list());
    }
}
