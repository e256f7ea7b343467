package org.totalsort.partition;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;

/**
 * Where a sample says that the parts should begin.
 *
 * @param starts the first item of each part but the first; fewer than asked for if keys are few, or very long
 * @param positions their positions in the input, which decide between equal items when keys are spread
 * @param hotKeys the keys that are large enough to unbalance the parts
 * @param thinned whether some starts were left out, because the records are too long to hold them all
 */
public record SampledCuts(Items starts, long[] positions, List<Manifest.HotKey> hotKeys, boolean thinned) {
    /** Gives the whole item of one that a sample may have cut short. */
    public interface WholeItems {
        void add(int item, ItemList target);
    }

    /** For a sample that keeps its items whole. */
    public static SampledCuts ofWhole(Sample sample, Schema schema, int parts, boolean spread) {
        return of(sample, (item, target) -> target.add(sample.items(), item), schema, parts, spread);
    }

    /** Cuts at the key boundary nearest to each share of the weight, or with {@code spread} at the nearest item. */
    public static SampledCuts of(Sample sample, WholeItems whole, Schema schema, int parts, boolean spread) {
        Items items = sample.items();
        int[] order = sample.sortedOrder();
        // Two items that were cut short may differ later on, in either direction, so no cut can go between them.
        IntPredicate sameKey = place -> (!spread || sample.mayBeCut(order[place]))
                && items.compare(order[place - 1], items, order[place], spread ? Extent.KEY_AND_TIEBREAK : Extent.KEY)
                        == 0;
        int[] places = Shares.partStarts(items.count(), parts, place -> sample.weight(order[place]), sameKey);

        ItemList starts = new ItemList(items.layout());
        LongStream.Builder positions = LongStream.builder();
        for (int i = 0; i < places.length; i++) {
            int item = order[places[i]];
            // The beginning of a record that is its own key divides as well as all of it.
            if (!spread && !items.layout().encoded()) {
                starts.add(items, item);
            } else if (starts.byteCount() <= Sampler.share(sample.byteLimit() / 2, i, places.length)) {
                whole.add(item, starts);
            } else {
                continue;
            }
            positions.add(sample.position(item));
        }

        HotKeys hotKeys = new HotKeys(schema, new Shares(sample.totalWeight(), parts));
        long weight = 0;
        for (int place = 0, first = 0; place < items.count() && !spread; place++) {
            weight += sample.weight(order[place]);
            if (place + 1 == items.count() || !sameKey.test(place + 1)) {
                if (place > first && hotKeys.isHot(weight)) {
                    ItemList example = new ItemList(items.layout());
                    whole.add(order[first], example);
                    hotKeys.consider(example.items(), 0, weight);
                }
                first = place + 1;
                weight = 0;
            }
        }
        return new SampledCuts(
                starts.items(),
                positions.build().toArray(),
                hotKeys.list(),
                starts.items().count() < places.length);
    }
}
