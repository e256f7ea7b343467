package org.totalsort.format;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table are written.
 *
 * @param quoting whether a quoted cell may hold separators and line ends
 * @param padded whether spaces follow each separator, which then belong to no cell
 * @param separator the byte between cells
 * @param terminator the byte after a row
 * @param escape the byte that makes the next one data, or null
 */
public record Syntax(
        boolean quoting,
        boolean padded,
        byte separator,
        byte terminator,
        @Nullable Byte escape) {
    Framing framing(@Nullable Charset charset, boolean tolerant) {
        return quoting
                ? new CsvFraming(terminator, separator, Escapes.of(escape, charset), tolerant)
                : new LineFraming(terminator);
    }

    Syntax withPadding() {
        return new Syntax(quoting, true, separator, terminator, escape);
    }

    /** A table of one column has no separator, so the comma of 9,5 belongs to the value. */
    Syntax withoutSeparator() {
        return new Syntax(quoting, padded, terminator, terminator, escape);
    }
}
