package org.totalsort.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.totalsort.AwkwardKeys;
import org.totalsort.Seeds;
import org.totalsort.bytes.Extent;

class SplitPointsTest {
    @RepeatedTest(300)
    void keysThatAreNearlyInOrderGetTheBucketsOfABinarySearch(RepetitionInfo repetition) {
        Random random = Seeds.random(repetition.getCurrentRepetition());
        boolean descending = random.nextBoolean();
        Comparator<String> order = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        List<String> keys = AwkwardKeys.draw(random, 1 + random.nextInt(2000));
        List<String> points = keys.stream()
                .filter(key -> random.nextInt(50) == 0)
                .distinct()
                .sorted(order)
                .toList();
        keys.sort(random.nextBoolean() ? order : order.reversed());
        for (int swaps = random.nextInt(1 << random.nextInt(9)); swaps > 0; swaps--) {
            Collections.swap(keys, random.nextInt(keys.size()), random.nextInt(keys.size()));
        }

        int[] buckets = new int[keys.size()];
        new SplitPoints(AwkwardKeys.items(points, descending), Extent.KEY)
                .classify(AwkwardKeys.items(keys, descending), buckets);

        assertThat(buckets)
                .isEqualTo(keys.stream()
                        .mapToInt(key -> Collections.binarySearch(points, key, order))
                        .map(found -> found >= 0 ? 2 * found + 1 : 2 * (-found - 1))
                        .toArray());
    }
}
