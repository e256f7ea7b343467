package org.totalsort.query;

import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;
import org.totalsort.format.GivenKeys;
import org.totalsort.format.Schema;
import org.totalsort.model.Query;
import org.totalsort.model.RawText;

/** The stretch of the sorted order that a query asks for. */
final class KeyRange {
    private final Layout layout;
    private final @Nullable Buffer from;
    private final @Nullable Buffer to;
    private final boolean includesTo;

    /** Whether a key that goes on past a bound still equals it. */
    private final boolean byPrefix;

    KeyRange(Query query, Schema schema, @Nullable Byte blank) {
        layout = schema.layout();
        GivenKeys keys = schema.newGivenKeys(layout, blank);
        includesTo = !(query instanceof Query.Range);
        byPrefix = layout.encoded() || query instanceof Query.Prefix;
        if (query instanceof Query.Range range) {
            from = range.from() == null ? null : keys.encode(RawText.encode(range.from()));
            to = range.to() == null ? null : keys.encode(RawText.encode(range.to()));
        } else {
            from = query instanceof Query.Prefix prefix
                    ? keys.encodePrefix(RawText.encode(prefix.text()))
                    : keys.encode(RawText.encode(((Query.Equal) query).value()));
            to = from;
        }
    }

    boolean startsAfter(Items items, int item) {
        return from != null && compare(items, item, from) < 0;
    }

    boolean endsBefore(Items items, int item) {
        return to != null && compare(items, item, to) >= (includesTo ? 1 : 0);
    }

    private int compare(Items items, int item, Buffer bound) {
        int start = items.starts()[item];
        int length = items.keyEnds()[item] - start;
        int end = start + (byPrefix ? Math.min(length, bound.length()) : length);
        return layout.direct(Words.compare(items.data(), start, end, bound.array(), 0, bound.length()));
    }
}
