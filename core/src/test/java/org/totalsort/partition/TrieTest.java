package org.totalsort.partition;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.totalsort.AwkwardKeys;
import org.totalsort.Seeds;
import org.totalsort.bytes.Items;

class TrieTest {
    @RepeatedTest(300)
    void agreesWithBinarySearch(RepetitionInfo repetition) {
        Random random = Seeds.random(repetition.getCurrentRepetition());
        List<String> keys = AwkwardKeys.draw(random, 1 + random.nextInt(2000));
        int share = 1 + random.nextInt(200);
        List<String> points = keys.stream()
                .filter(key -> random.nextInt(share) == 0)
                .distinct()
                .sorted()
                .toList();
        keys.addAll(AwkwardKeys.draw(random, 50));
        Items stored = AwkwardKeys.items(points, false);
        Trie trie = new Trie(stored.data(), stored.starts(), stored.ends(), stored.count());
        int[] expected = keys.stream()
                .mapToInt(key -> Collections.binarySearch(points, key))
                .map(found -> found >= 0 ? 2 * found + 1 : 2 * (-found - 1))
                .toArray();

        Items items = AwkwardKeys.items(keys, false);
        int[] together = new int[keys.size()];
        trie.bucketsOf(items.data(), items.starts(), items.ends(), 0, items.count(), together);

        assertThat(together).isEqualTo(expected);
        assertThat(keys.stream()
                        .mapToInt(key -> trie.bucketOf(key.getBytes(ISO_8859_1), 0, key.length()))
                        .toArray())
                .as("keys without padding, one by one")
                .isEqualTo(expected);
    }
}
