package org.totalsort.format;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/** Lines and fixed-size records. A fixed-size record has fields as a line would. */
record LineDialect(Order order, Format.Lines lines, Framing framing, int headerLength) implements Dialect {
    static @Nullable LineDialect of(Order order, Head head) {
        if (order.format() instanceof Format.Fixed fixed) {
            return new LineDialect(order, Format.lines().endedByZero(), new FixedFraming(fixed.bytes()), 0);
        }
        if (!(order.format() instanceof Format.Lines lines)) {
            throw new SortException(SortException.Kind.OPTIONS, "only sort, on the hadoop engine, reads SequenceFiles");
        }
        byte terminator = (byte) (lines.zeroTerminated() ? 0 : '\n');
        byte[] prefix = RawText.encode(Objects.toString(lines.headerPrefix(), ""));
        int end = head.marked() ? head.textStart() : 0;
        for (int line = 0; end < head.length(); line++) {
            boolean prefixed = prefix.length > 0 && head.startsWith(line == 0 ? head.textStart() : end, prefix);
            if (line >= lines.headerLines() && !prefixed) {
                break;
            }
            end = Math.min(Words.indexOf(head.data(), end, head.length(), terminator) + 1, head.length());
        }
        boolean certain = head.complete() || end + prefix.length < head.length();
        return certain ? new LineDialect(order, lines, new LineFraming(terminator), end) : null;
    }

    @Override
    public ValueFinder newFinder() {
        return new FieldFinder(order.keys(), lines);
    }

    @Override
    public byte valueSeparator() {
        return Objects.requireNonNullElse(lines.separator(), (byte) '\t');
    }
}
