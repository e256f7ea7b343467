package org.totalsort.cli;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Compression;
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

    /** With {@code --by}, the suffixes of {@code names} may give the format. */
    static Format parse(Arguments arguments, List<String> names) {
        return new FormatOptions(arguments).format(names);
    }

    private Format format(List<String> names) {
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
                Flag.BY);
        arguments.exclude(Flag.BY, Flag.ZERO);
        if (arguments.has(Flag.RECORD_BYTES)) {
            return Format.fixed(arguments.count(Flag.RECORD_BYTES, 1, 0));
        }
        String given = arguments.one(Flag.FORMAT);
        String name = given != null
                ? given.toLowerCase(Locale.ROOT)
                : arguments.has(Flag.BY) ? formatOfSuffix(names) : "lines";
        boolean table = name.equals("csv") || name.equals("tsv");
        if (!table && arguments.has(Flag.ESCAPE)) {
            throw Main.usage("--escape needs csv or tsv");
        }
        return switch (name) {
            case "lines" ->
                new Format.Lines(arguments.has(Flag.ZERO), oneByte(Flag.SEPARATOR), given != null, conventions(false));
            case "csv", "tsv" ->
                new Format.Table(name.equals("csv"), oneByte(Flag.SEPARATOR), oneByte(Flag.ESCAPE), conventions(true));
            case "jsonl" -> new Format.JsonLines(conventions(false));
            case "sequence" -> new Format.Sequence();
            default -> throw Main.usage("--format takes lines, csv, tsv, jsonl or sequence; not '" + name + "'");
        };
    }

    private static String formatOfSuffix(List<String> names) {
        Set<String> formats = new TreeSet<>();
        for (String name : names) {
            String plain = Compression.withoutSuffix(name);
            switch (plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
                case "csv" -> formats.add("csv");
                case "tsv", "tab" -> formats.add("tsv");
                case "jsonl", "ndjson", "json" -> formats.add("jsonl");
                default -> {}
            }
        }
        if (formats.size() != 1) {
            throw Main.usage("--by cannot tell one format from the file names; give --format csv, tsv or jsonl");
        }
        return formats.iterator().next();
    }

    private Format.Conventions conventions(boolean table) {
        int lines = arguments.count(Flag.HEADER_LINES, 0, 0);
        boolean noLines = table && lines == 0 && arguments.has(Flag.HEADER_LINES) && !arguments.has(Flag.HEADER_PREFIX);
        return new Format.Conventions(
                new Header(lines, arguments.all(Flag.HEADER_PREFIX), !arguments.has(Flag.NO_HEADER) && !noLines),
                new Notation(
                        arguments.choice(Flag.DECIMAL_MARK, Map.of(".", '.', ",", ',')),
                        arguments.one(Flag.DATE_FORMAT),
                        arguments.all(Flag.NULL_VALUE),
                        arguments.one(Flag.CURRENCY)),
                encoding());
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
