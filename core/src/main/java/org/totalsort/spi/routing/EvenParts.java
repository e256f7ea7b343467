package org.totalsort.spi.routing;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import org.totalsort.model.Sampling;
import org.totalsort.partition.Sampler;
import org.totalsort.partition.Shares;

/** Chooses split points from a sample of any kind of key. */
public final class EvenParts {
    private EvenParts() {}

    /** How many keys to sample for this many parts. */
    public static int sampleSize(int parts) {
        return Sampler.sampleCount(Sampling.DEFAULT, parts);
    }

    /**
     * Those of the sorted keys that start a part. There may be fewer than {@code parts - 1}, because no part is empty and
     * keys that are {@code together} with their predecessor start none.
     */
    public static <K> List<K> starts(List<K> sorted, int parts, ToLongFunction<K> weight, BiPredicate<K, K> together) {
        int[] places = Shares.partStarts(
                sorted.size(),
                parts,
                place -> weight.applyAsLong(sorted.get(place)),
                place -> together.test(sorted.get(place - 1), sorted.get(place)));
        return Arrays.stream(places).mapToObj(sorted::get).toList();
    }
}
