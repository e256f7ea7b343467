package org.totalsort.cli;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
import org.totalsort.model.Notation;
import org.totalsort.model.RawText;

/** Turns the options that describe records into a {@link Format}. */
final class FormatOptions {
    private final Arguments arguments;

    private FormatOptions(Arguments arguments) {
        this.arguments = arguments;
    }

    /** With {@code --by}, the files may have {@code shown} their format. Options then change only what they name. */
    static Format parse(Arguments arguments, Supplier<List<Format>> shown) {
        arguments.exclude(
                Flag.RECORD_BYTES,
                Flag.ZERO,
                Flag.HEADER_LINES,
                Flag.HEADER_PREFIX,
                Flag.NO_HEADER,
                Flag.ENCODING,
                Flag.ESCAPE,
                Flag.FORMAT,
                Flag.SEPARATOR,
                Flag.BY,
                Flag.RECORD_START);
        arguments.exclude(Flag.BY, Flag.ZERO, Flag.RECORD_START);
        if (arguments.has(Flag.RECORD_BYTES)) {
            return Format.fixed(arguments.count(Flag.RECORD_BYTES, 1, 0));
        }
        Format named = arguments.choice(
                Flag.FORMAT,
                Map.of(
                        "lines",
                        Format.lines().ofAnyBytes(),
                        "csv",
                        Format.csv(),
                        "tsv",
                        Format.tsv(),
                        "jsonl",
                        Format.jsonLines(),
                        "sequence",
                        new Format.Sequence()));
        return new FormatOptions(arguments)
                .adjust(named != null ? named : arguments.has(Flag.BY) ? theOne(shown.get()) : Format.lines());
    }

    /** A manifest says more than a suffix does. */
    private static Format theOne(List<Format> shown) {
        // The first comparison of two records costs a start 25 ms, so the usual case does without.
        if (shown.size() == 1 && hasColumns(shown.get(0))) {
            return shown.get(0);
        }
        List<Format> bySuffix = shown.stream()
                .filter(Set.of(Format.csv(), Format.tsv(), Format.jsonLines())::contains)
                .distinct()
                .toList();
        List<Format> candidates = shown.stream()
                .filter(format -> hasColumns(format) && !bySuffix.contains(format))
                .toList();
        if (bySuffix.size() > 1
                || Stream.concat(candidates.stream(), bySuffix.stream())
                                .map(Format::getClass)
                                .distinct()
                                .count()
                        != 1) {
            throw Main.usage("--by cannot tell one format from the file names; give --format csv, tsv or jsonl");
        }
        return candidates.isEmpty() ? bySuffix.get(0) : candidates.get(0);
    }

    private static boolean hasColumns(Format format) {
        return format instanceof Format.Table || format instanceof Format.JsonLines;
    }

    private Format adjust(Format base) {
        if (base instanceof Format.Table table) {
            return new Format.Table(
                    table.csv(),
                    arguments.has(Flag.SEPARATOR) ? oneByte(Flag.SEPARATOR) : table.separator(),
                    arguments.has(Flag.ESCAPE) ? oneByte(Flag.ESCAPE) : table.escape(),
                    conventions(base));
        }
        if (arguments.has(Flag.ESCAPE)) {
            throw Main.usage("--escape needs csv or tsv");
        }
        if (base instanceof Format.Lines lines) {
            return new Format.Lines(
                    arguments.has(Flag.ZERO),
                    oneByte(Flag.SEPARATOR),
                    lines.anyBytes(),
                    conventions(base),
                    arguments.one(Flag.RECORD_START),
                    null);
        }
        return base instanceof Format.JsonLines json ? json.with(conventions(base)) : base;
    }

    private boolean hasAny(Flag... flags) {
        return Arrays.stream(flags).anyMatch(arguments::has);
    }

    private Format.Conventions conventions(Format base) {
        int lines = arguments.count(Flag.HEADER_LINES, 0, 0);
        boolean noLines = base instanceof Format.Table
                && lines == 0
                && arguments.has(Flag.HEADER_LINES)
                && !arguments.has(Flag.HEADER_PREFIX);
        Header header =
                new Header(lines, arguments.all(Flag.HEADER_PREFIX), !arguments.has(Flag.NO_HEADER) && !noLines);
        Notation notation = new Notation(
                arguments.choice(Flag.DECIMAL_MARK, Map.of(".", '.', ",", ',')),
                arguments.one(Flag.DATE_FORMAT),
                arguments.all(Flag.NULL_VALUE),
                arguments.one(Flag.CURRENCY));
        Format.Conventions known = base.conventions();
        return new Format.Conventions(
                hasAny(Flag.HEADER_LINES, Flag.HEADER_PREFIX, Flag.NO_HEADER) ? header : known.header(),
                hasAny(Flag.DECIMAL_MARK, Flag.DATE_FORMAT, Flag.NULL_VALUE, Flag.CURRENCY)
                        ? notation
                        : known.notation(),
                arguments.has(Flag.ENCODING) ? encoding() : known.encoding());
    }

    private @Nullable Charset encoding() {
        String name = arguments.one(Flag.ENCODING);
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw Main.usage(
                    "--encoding takes the Java name of a character set, such as windows-1250 or Shift_JIS; not '" + name
                            + "'");
        }
    }

    private @Nullable Byte oneByte(Flag flag) {
        String value = arguments.one(flag);
        if (value == null) {
            return null;
        }
        byte[] bytes = value.equals("\\0") ? new byte[1] : RawText.encode(value);
        if (bytes.length != 1) {
            throw Main.usage(flag.shown() + " takes one byte, not '" + value + "'"
                    + (flag == Flag.SEPARATOR ? "; in bash a tab is $'\\t'" : ""));
        }
        return bytes[0];
    }
}
