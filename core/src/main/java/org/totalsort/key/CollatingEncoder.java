package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/** Text in a language's order, by ICU's sort keys. ICU is reached only from here, so it is loaded only for a locale. */
public final class CollatingEncoder implements KeyEncoder {
    /** Fewer values would not repay the making of an {@link AsciiCollation}. */
    static final int VALUES_BEFORE_TABLE = 20_000;

    private final RuleBasedCollator collator;
    private final RawCollationKey key = new RawCollationKey();
    private final @Nullable TextEncoder tiebreak;
    private @Nullable AsciiCollation table;
    private long values;

    private CollatingEncoder(Locale locale, boolean natural, boolean exact) {
        collator = (RuleBasedCollator) Collator.getInstance(locale);
        if (natural) {
            collator.setNumericCollation(true);
        }
        tiebreak = exact ? new TextEncoder() : null;
    }

    /** A collator takes some different texts as equal, which an {@code exact} encoder does not. */
    static KeyEncoder of(Locale locale, boolean natural, boolean exact) {
        return new CollatingEncoder(locale, natural, exact);
    }

    /** Keys of different versions may order differently. */
    public static String versionOf(Locale locale) {
        return Collator.getInstance(locale).getVersion().toString();
    }

    /** Whether ICU knows the language and any settings in the tag. For another language it would silently use its root order. */
    public static boolean knows(Locale locale) {
        try {
            Collator.getInstance(locale);
        } catch (IllegalArgumentException | UnsupportedOperationException badSetting) {
            return false;
        }
        String language = ULocale.forLocale(locale).getLanguage();
        return List.of(ULocale.getISOLanguages()).contains(language);
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        if (++values == VALUES_BEFORE_TABLE) {
            table = AsciiCollation.of(collator);
        }
        if (table == null || !table.encode(data, from, to, out)) {
            // A sort key ends in its only zero.
            collator.getRawCollationKey(new String(data, from, to - from, UTF_8), key);
            out.write(key.bytes, 0, key.size);
        }
        if (tiebreak != null) {
            tiebreak.encode(data, from, to, out);
        }
    }
}
