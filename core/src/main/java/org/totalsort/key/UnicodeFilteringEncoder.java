package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Key;

/** Drops and folds the characters of any script before another encoder sees them. */
final class UnicodeFilteringEncoder implements KeyEncoder {
    private final KeyEncoder next;
    private final KeyEncoder ascii;
    private final boolean dictionary;
    private final boolean printable;
    private final boolean folds;
    private final Buffer filtered = new Buffer();

    UnicodeFilteringEncoder(Set<Key.Filter> filters, KeyEncoder next) {
        this.next = next;
        ascii = new FilteringEncoder(filters, next);
        dictionary = filters.contains(Key.Filter.DICTIONARY);
        printable = filters.contains(Key.Filter.PRINTABLE);
        folds = filters.contains(Key.Filter.FOLD_CASE);
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        if (Utf8.isAscii(data, from, to)) {
            ascii.encode(data, from, to, out);
            return;
        }
        String text = Utf8.decode(data, from, to, UTF_8);
        filtered.clear();
        for (int at = 0; at < text.length(); ) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (keeps(character)) {
                Utf8.append(folds ? Character.toUpperCase(character) : character, filtered);
            }
        }
        next.encode(filtered.array(), 0, filtered.length(), out);
    }

    private boolean keeps(int character) {
        return switch (Character.getType(character)) {
            // Many scripts write their vowels as marks, and a surrogate stands for a byte of unknown meaning.
            case Character.NON_SPACING_MARK,
                    Character.COMBINING_SPACING_MARK,
                    Character.SPACE_SEPARATOR,
                    Character.SURROGATE -> true;
            case Character.CONTROL -> dictionary ? Ascii.isBlank(character) : !printable;
            default -> !dictionary || Character.isLetterOrDigit(character);
        };
    }
}
