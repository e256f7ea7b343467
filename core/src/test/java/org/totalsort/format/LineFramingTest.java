package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.totalsort.Seeds;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;

class LineFramingTest {
    /** Bytes that differ from a line feed in one bit, or that could borrow from one. */
    private static final String NEAR_MISSES = "\u008a\013\010\0\u00ffa";

    @RepeatedTest(200)
    void findsWhatSplittingFinds(RepetitionInfo repetition) {
        Random random = Seeds.random(repetition.getCurrentRepetition());
        int meanLength = 1 << random.nextInt(13);
        StringBuilder text = new StringBuilder();
        random.ints(1 + random.nextInt(20_000), 0, NEAR_MISSES.length())
                .forEach(other -> text.append(random.nextInt(meanLength) == 0 ? '\n' : NEAR_MISSES.charAt(other)));
        int from = random.nextInt(text.length());
        int to = from + 1 + random.nextInt(text.length() - from);
        int limit = 1 + random.nextInt(1 << random.nextInt(15));
        byte[] data = Buffer.of(text.toString().getBytes(ISO_8859_1)).array();

        List<String> found = new ArrayList<>();
        Items lines = new Items(Schema.PLAIN_RECORDS);
        lines.pointAt(data);
        for (int at = from; at < to; lines.clear()) {
            at = new LineFraming('\n').scan(data, at, to, limit, lines);
            assertThat(lines.count()).isBetween(at < to ? limit : 1, limit);
            for (int line = 0; line < lines.count(); line++) {
                found.add(new String(lines.copyOfRecord(line), ISO_8859_1));
            }
        }

        assertThat(found).isEqualTo(text.substring(from, to).lines().toList());
    }
}
