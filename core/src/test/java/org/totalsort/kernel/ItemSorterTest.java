package org.totalsort.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.totalsort.AwkwardKeys;
import org.totalsort.Seeds;
import org.totalsort.bytes.Extent;

class ItemSorterTest {
    @RepeatedTest(200)
    void sortsStablyLikeTheJdk(RepetitionInfo repetition) {
        Random random = Seeds.random(repetition.getCurrentRepetition());
        boolean descending = random.nextBoolean();
        List<String> keys = AwkwardKeys.draw(random, random.nextInt(random.nextBoolean() ? 60 : 12_000));
        Comparator<Integer> rising = Comparator.comparing(keys::get);

        int[] order = new ItemSorter().sort(AwkwardKeys.items(keys, descending), Extent.KEY_AND_TIEBREAK);

        assertThat(Arrays.stream(order).limit(keys.size()).boxed().toList())
                .isEqualTo(IntStream.range(0, keys.size())
                        .boxed()
                        .sorted(descending ? rising.reversed() : rising)
                        .toList());
    }

    @Test
    void aStaircaseOfPrefixesNeedsNoStack() {
        List<String> keys = IntStream.range(0, 3000)
                .mapToObj(i -> "x".repeat(7 * (3000 - i)))
                .toList();

        int[] order = new ItemSorter().sort(AwkwardKeys.items(keys, false), Extent.KEY_AND_TIEBREAK);

        assertThat(Arrays.copyOf(order, 3000))
                .isEqualTo(IntStream.range(0, 3000).map(i -> 2999 - i).toArray());
    }
}
