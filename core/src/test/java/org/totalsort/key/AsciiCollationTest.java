package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.bytes.Buffer;

/** ICU's own keys are the oracle. */
class AsciiCollationTest {
    private static final String[] ALPHABETS = {"abcdhlsyz", "aAbBcChH ", "a".repeat(150) + "Z", "09a.-_", "aé'\t"};

    private static RuleBasedCollator collator(String tag) {
        return (RuleBasedCollator) Collator.getInstance(Locale.forLanguageTag(tag));
    }

    private static String text(Random random) {
        int alphabet = random.nextInt(ALPHABETS.length + 2);
        int length = random.nextInt(random.nextInt(4) == 0 ? AsciiCollation.LONGEST_TEXT + 20 : 12);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) {
            text.append(
                    alphabet < ALPHABETS.length
                            ? ALPHABETS[alphabet].charAt(random.nextInt(ALPHABETS[alphabet].length()))
                            : (char) random.nextInt(alphabet == ALPHABETS.length ? 0 : ' ', 127));
        }
        return text.toString();
    }

    /** Returns how many of the texts the table took. */
    private static int check(RuleBasedCollator collator, String tag, int texts) {
        AsciiCollation table = AsciiCollation.of(collator);
        Random random = new Random(1);
        int taken = 0;
        for (int i = 0; table != null && i < texts; i++) {
            String text = text(random);
            Buffer bytes = Buffer.of(("x" + text).getBytes(UTF_8));
            Buffer key = new Buffer();
            boolean took = table.encode(bytes.array(), 1, bytes.length(), key);
            assertThat(key.toByteArray())
                    .as("%s: %s", tag, text)
                    .isEqualTo(took ? collator.getCollationKey(text).toByteArray() : new byte[0]);
            taken += took ? 1 : 0;
        }
        return taken;
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "de", "fr", "es", "sv", "tr", "ru", "zh", "ja", "de-u-co-phonebk", "en-u-kn-true"})
    void writesTheKeysOfCommonLanguages(String tag) {
        assertThat(check(collator(tag), tag, 4000)).isGreaterThan(2000);
    }

    @Test
    void neverWritesAnotherKeyThanTheCollator() {
        Stream<String> settings = Stream.of(
                        "ks-level1",
                        "ks-level2",
                        "ks-level4",
                        "ks-identic",
                        "ka-shifted",
                        "kc-true",
                        "kf-upper",
                        "kf-lower",
                        "kb-true",
                        "kk-true",
                        "kr-grek-latn-digit",
                        "kr-zzzz-punct-space",
                        "co-search",
                        "co-emoji")
                .map(setting -> "en-u-" + setting);
        Stream<String> languages = Arrays.stream(Collator.getAvailableLocales()).map(Locale::getLanguage);
        assertThat(Stream.concat(settings, languages)
                        .distinct()
                        .filter(tag -> check(collator(tag), tag, 200) > 0)
                        .toList())
                .contains("it", "pl")
                .doesNotContain("cs", "da", "th");
    }

    @Test
    void aValueHasTheSameKeyBeforeAndAfterTheTableIsMade() {
        KeyEncoder encoder = CollatingEncoder.of(Locale.GERMAN, true, true);
        Buffer[] keys = {new Buffer(), new Buffer()};
        for (Buffer key : keys) {
            Random random = new Random(2);
            for (int value = 0; value < CollatingEncoder.VALUES_BEFORE_TABLE; value++) {
                Buffer text = Buffer.of(text(random).getBytes(UTF_8));
                encoder.encode(text.array(), 0, text.length(), key);
            }
        }
        assertThat(keys[1].toByteArray()).isEqualTo(keys[0].toByteArray());
    }
}
