package org.totalsort.job;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Charsets;
import org.totalsort.codec.Compression;
import org.totalsort.codec.OutputNames;
import org.totalsort.key.CollatingEncoder;
import org.totalsort.model.Codec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Preset;
import org.totalsort.model.Sampling;
import org.totalsort.model.Selector;
import org.totalsort.model.SortException;

/** Every rule on how options go together. The command line and the API both end here, so they refuse the same. */
public final class JobRules {
    private static final Map<Comparison, String> NUMERIC_LETTERS = Map.of(
            Comparison.NUMERIC,
            "-n",
            Comparison.GENERAL_NUMERIC,
            "-g",
            Comparison.HUMAN_NUMERIC,
            "-h",
            Comparison.MONTH,
            "-M");
    private static final Set<Comparison> COLUMN_TYPES = Set.of(
            Comparison.TEXT,
            Comparison.NUMBER,
            Comparison.DATE,
            Comparison.NATURAL,
            Comparison.LIST,
            Comparison.INFERRED);

    /** What may follow a part's number. A part is opened by its name, which must not lead out of the directory. */
    public static final String PART_SUFFIX = "[\\w.+-]{0,100}";

    private JobRules() {}

    /** Refuses an order by which no record could be read. A stored order must pass only this. */
    public static Order checkReadable(Order order) {
        boolean named = order.format() instanceof Format.Table || order.format() instanceof Format.JsonLines;
        require(!named || !order.keys().isEmpty(), "csv, tsv and jsonl are sorted by column: give --by NAME");
        require(!order.format().isOpaque() || order.keys().isEmpty(), "this format is sorted by its own key");
        require(
                order.groupKeys() >= 0 && order.groupKeys() <= order.keys().size(),
                "--group-keys takes a number up to that of the keys, which is "
                        + order.keys().size());
        for (Key key : order.keys()) {
            require(
                    named == key.selector() instanceof Selector.Column,
                    named
                            ? "csv, tsv and jsonl take --by, not -k or --key-bytes"
                            : "--by needs columns: give --format csv, tsv or jsonl");
            require(named || key.comparison() != Comparison.INFERRED, "only the type of a column is inferred");
            require(!key.isTyped() || order.format() instanceof Format.Text, "only text has keys with a type");
        }
        return order;
    }

    /** Refuses an order that a user may not ask for. */
    public static Order check(Order order) {
        checkReadable(order);
        for (Key key : order.keys()) {
            require(
                    !(key.selector() instanceof Selector.Column) || COLUMN_TYPES.contains(key.comparison()),
                    "--by and GNU sort's comparisons are incompatible; give the type in --by NAME:num, :date or :natural");
            String numeric = NUMERIC_LETTERS.get(key.comparison());
            require(
                    numeric == null || !key.filters().contains(Key.Filter.DICTIONARY),
                    "-d and " + numeric + " are incompatible");
            require(
                    numeric == null || !key.filters().contains(Key.Filter.PRINTABLE),
                    "-i and " + numeric + " are incompatible");
        }
        checkConventions(order);
        return order;
    }

    private static void checkConventions(Order order) {
        Format.Conventions conventions = order.format().conventions();
        Charset encoding = conventions.encoding();
        require(
                encoding == null || Charsets.isWide(encoding) || Charsets.extendsAscii(encoding),
                "records in " + encoding
                        + " cannot be moved without changing their bytes; convert the file to UTF-8 with iconv");
        require(
                encoding == null || order.keys().stream().noneMatch(key -> key.selector() instanceof Selector.Bytes),
                "--encoding and --key-bytes are incompatible");
        Preset preset = order.format().preset();
        require(
                preset == null
                        || (!order.reverse()
                                && order.locale() == null
                                && order.keys().size() > 1
                                && order.keys().stream().noneMatch(Key::descending)),
                "--preset has its own keys and direction");
        require(
                preset != Preset.GFF || order.ties() == Order.Ties.STABLE,
                "--preset gff takes no -u, which would drop features that only share their start");
        require(conventions.header().named() || order.format() instanceof Format.Table, "--no-header needs csv or tsv");
        Locale locale = order.locale();
        require(locale == null || order.format() instanceof Format.Text, "--locale needs text");
        require(
                locale == null || CollatingEncoder.knows(locale),
                "--locale takes a language tag such as en or de-AT, not '"
                        + (locale == null ? "" : locale.toLanguageTag()) + "'");
    }

    static void check(Place output, Order order, JobSpec.Mode mode, JobSpec.Parts parts) {
        check(order);
        require(!(output instanceof Place.Reading), "the output is a stream for reading");
        require(!parts.wanted() || !(output instanceof Place.Writing), "parts need a directory; give -o");
        require(!parts.spread() || parts.wanted(), "--spread needs --parts");
        require(!parts.spread() || parts.file() == null, "--spread and --partition-file are incompatible");
        require(mode.rejects() == null || !order.format().isOpaque(), "this format takes no --rejects");
        if (mode.counts()) {
            require(order.format() instanceof Format.Text, "--count works only on text");
            require(order.ties() != Order.Ties.UNIQUE, "--count and -u are incompatible");
            require(
                    order.ties() == Order.Ties.BY_RECORD || order.keys().isEmpty() || order.groupKeys() > 0,
                    "--count and -s need --group-keys");
            require(!parts.spread(), "--count and --spread are incompatible");
        }
        Sampling.Method method = parts.sampling().method();
        require(
                !order.format().isOpaque()
                        || (parts.file() == null
                                && (method == Sampling.Method.AUTO || method == Sampling.Method.RANDOM)),
                "this format takes no --partition-file, and only the random sampler");
    }

    static void checkFiles(Place output, Order order, JobSpec.Mode mode, JobSpec.Parts parts, Codec codec) {
        require(mode.limit() >= 0, "--limit cannot be negative");
        require(!mode.isLimited() || !order.format().isOpaque(), "this format takes no --limit");
        require(!mode.counts() || order.format().preset() == null, "--count and --preset are incompatible");
        if (mode.indexes()) {
            require(order.format().preset() != null, "--index needs --preset");
            require(!(output instanceof Place.Writing), "--index needs a file to stand beside; give -o");
            require(
                    codec == Codec.GZIP || codec == Codec.BGZIP,
                    "--index needs block gzip; end -o in .gz, or for parts give --compress gzip");
        }
        String suffix = parts.suffix();
        if (suffix != null) {
            require(parts.wanted(), "--part-suffix needs --parts");
            require(
                    suffix.matches(PART_SUFFIX) && suffix.length() <= 64,
                    "--part-suffix takes up to 64 letters, digits and the signs . _ + -");
            require(
                    Compression.suffixOf(suffix).isEmpty(),
                    "--part-suffix stands before the codec's own; give --compress to compress");
            OutputNames.codecFor("part" + suffix, null);
        }
    }

    /** Refuses a job that cannot write just its partition file. */
    public static void checkSample(JobSpec spec) {
        require(spec.parts().count() > 0, "sample needs --parts");
        require(
                spec.parts().file() == null
                        && !spec.parts().spread()
                        && spec.codec() == Codec.NONE
                        && !spec.mode().merges()
                        && !spec.mode().counts(),
                "sample takes no --partition-file, --spread, --compress, -m or --count");
        checkOpenable(spec.order());
        codecOf(spec.output(), Codec.NONE);
    }

    /** Refuses records that only an engine's own sort can read. */
    public static Order checkOpenable(Order order) {
        require(!order.format().isOpaque(), "only sort, on the engine that knows it, reads this format");
        return order;
    }

    public static int checkParts(int count) {
        require(count >= 1 && count <= Limits.PARTS, "--parts takes a number from 1 to the limit of 100000");
        return count;
    }

    public static int checkThreads(int count) {
        require(count >= 1, "--parallel takes a number from 1");
        return count;
    }

    public static Place checkOutput(@Nullable Place output, Format format) {
        require(!(format instanceof Format.ByteArrays), "byte arrays are in no file; take them from stream()");
        if (output == null) {
            throw new SortException(SortException.Kind.OPTIONS, "the job has no output");
        }
        return output;
    }

    public static Place checkInput(Place input, Format format) {
        require(!(format instanceof Format.ByteArrays), "byte arrays are in no file; give them to records()");
        return input;
    }

    /** Refuses a job whose result cannot be taken record by record. */
    public static void checkStream(JobSpec spec, boolean hasOutput, boolean onCluster) {
        require(!hasOutput && spec.codec() == Codec.NONE, "stream() takes no output and no compression");
        require(!onCluster, "stream() needs the embedded engine");
        require(
                !(spec.mode().counts()
                        && spec.order().format() instanceof Format.Lines lines
                        && lines.recordStart() != null),
                "stream() cannot tell counted records of several lines apart");
        checkOpenable(spec.order());
    }

    /** The codec of a job's output. Records that only an engine reads keep the compression of their input. */
    public static Codec codecOf(Place output, @Nullable Codec asked, Order order, boolean inParts) {
        require(!order.format().isOpaque() || asked == null, "this format takes no --compress");
        Codec wanted = order.format().isOpaque() ? Codec.NONE : asked;
        return inParts ? Objects.requireNonNullElse(wanted, Codec.NONE) : codecOf(output, wanted);
    }

    /** The codec of an output file, which is {@code asked} for or else goes by its name. */
    public static Codec codecOf(Place file, @Nullable Codec asked) {
        String name = file instanceof Place.Named named
                ? named.name()
                : file instanceof Place.Local local ? local.path().toString() : "";
        return OutputNames.codecFor(name, asked);
    }

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new SortException(SortException.Kind.OPTIONS, message);
        }
    }
}
