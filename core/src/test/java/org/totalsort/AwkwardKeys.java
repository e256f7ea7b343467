package org.totalsort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;

/** Keys that collide, share long prefixes, are prefixes of each other, and hold the bytes that code gets wrong. */
public final class AwkwardKeys {
    private static final List<String> ALPHABETS =
            List.of("ab", "\0\1\2\u00ff", "0123456789", "\u007f\u0080\u00fe\u00ff\0z", "abcdefghijklmnopqrstuvwxyz");

    private AwkwardKeys() {}

    public static List<String> draw(Random random, int count) {
        String alphabet = ALPHABETS.get(random.nextInt(ALPHABETS.size()));
        int longest = 1 + random.nextInt(random.nextBoolean() ? 6 : 30);
        int hotPercent = random.nextInt(3) == 0 ? random.nextInt(101) : 0;
        List<String> prefixes = Stream.generate(() -> word(random, alphabet, random.nextInt(4) == 0 ? 300 : 9))
                .limit(1 + random.nextInt(5))
                .toList();
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            keys.add(
                    random.nextInt(100) < hotPercent
                            ? prefixes.get(0)
                            : prefixes.get(random.nextInt(prefixes.size())) + word(random, alphabet, longest));
        }
        switch (random.nextInt(5)) {
            case 0 -> keys.sort(null);
            case 1 -> keys.sort(Comparator.reverseOrder());
            default -> {}
        }
        return keys;
    }

    private static String word(Random random, String alphabet, int longest) {
        StringBuilder word = new StringBuilder();
        random.ints(random.nextInt(longest + 1), 0, alphabet.length())
                .forEach(letter -> word.append(alphabet.charAt(letter)));
        return word.toString();
    }

    public static Items items(List<String> keys, boolean descending) {
        ItemList list = new ItemList(new Layout(false, Layout.NO_LIMIT, true, descending));
        keys.forEach(key -> list.add(Buffer.of(key.getBytes(ISO_8859_1)).array(), 0, key.length(), key.length()));
        return list.items();
    }
}
