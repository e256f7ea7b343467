package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.totalsort.Engine;
import org.totalsort.SortJob;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.format.Schema;
import org.totalsort.key.BadValueException;
import org.totalsort.key.KeyEncoder;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartitionFile;
import org.totalsort.storage.Source;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** What {@code bench/run fuzz} gives Jazzer. A refusal is fine; any other exception, or a lost byte, is a finding. */
public final class FuzzTargets {
    private static final String TARGET = System.getProperty("fuzz.target", "");

    private FuzzTargets() {}

    public static void fuzzerTestOneInput(byte[] data) {
        try {
            switch (TARGET) {
                case "keys" -> keys(data);
                case "tables" -> tables(data);
                case "values" -> values(data);
                case "json" -> json(data);
                case "stored" -> stored(data);
                default -> throw new IllegalStateException("no such target: " + TARGET);
            }
        } catch (SortException refusal) {
            assertThat(refusal.kind()).isNotEqualTo(SortException.Kind.CORRUPT);
        }
    }

    private static void keys(byte[] data) {
        List<String> words = List.of(RawText.decode(data).split(" ", -1));
        Order order = OrderOptions.parse(new Arguments(words, OrderOptions.FLAGS), () -> List.of(Format.csv()));
        sort(order, "a,b\n1 -2.5e3,x\n\n 7K\tjan,v1.2~\n".getBytes(UTF_8));
    }

    private static void tables(byte[] data) {
        String text = "a,b\n" + new String(data, ISO_8859_1) + "\n";
        for (Format format : List.of(Format.csv(), Format.tsv())) {
            byte[] input = (format.equals(Format.csv()) ? text : text.replace(',', '\t')).getBytes(ISO_8859_1);
            Order order = Order.of(format, Key.column("b"));
            byte[] output = sort(order, input);
            assertThat(sort(order, output)).isEqualTo(output);
            Arrays.sort(input);
            Arrays.sort(output);
            assertThat(output).isEqualTo(input);
        }
        sort(Order.of(Format.csv(), Key.column("a")), data);
    }

    /** Two values, set off by a line end, whose encodings must not be prefixes of each other. */
    private static void values(byte[] data) {
        byte[] padded = Buffer.of(data).array();
        int middle = Words.indexOf(padded, 0, data.length, (byte) '\n');
        for (Comparison comparison : Comparison.values()) {
            KeyEncoder encoder = KeyEncoder.of(Key.column("a").as(comparison), ValueNotation.NONE, Order.lines());
            Buffer first = new Buffer();
            Buffer second = new Buffer();
            try {
                encoder.encode(padded, 0, middle, first);
                encoder.encode(padded, Math.min(middle + 1, data.length), data.length, second);
            } catch (BadValueException refusal) {
                continue;
            }
            int mismatch = Arrays.mismatch(first.toByteArray(), second.toByteArray());
            assertThat(mismatch).isLessThan(Math.min(first.length(), second.length()));
        }
    }

    /** Whatever is sorted as JSON Lines must be JSON to Jackson too. */
    private static void json(byte[] data) {
        byte[] output = sort(
                Order.of(Format.jsonLines(), Key.column("k")),
                ("{\"k\":0}\n" + new String(data, ISO_8859_1)).getBytes(ISO_8859_1));
        JsonFactory jackson = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        // Jackson has rules of its own on surrogates and long forms in UTF-8, so those bytes are left out of the
        // comparison.
        try (JsonParser parser = jackson.createParser(ObjectReadContext.empty(), new String(output, UTF_8))) {
            while (parser.nextToken() != null) {
                parser.finishToken();
            }
        } catch (StreamConstraintsException tooLongForJackson) {
            return;
        } catch (JacksonException e) {
            throw new AssertionError(e);
        }
    }

    private static void stored(byte[] data) {
        Source source = Source.ofStream("fuzz", () -> new ByteArrayInputStream(data));
        if (data.length > 0 && data[0] == '{') {
            ManifestFile.read(source);
            return;
        }
        PartitionFile file = PartitionFile.read(source);
        file.resolve(
                file.schema() == null ? Schema.ofPlain(Order.lines(), List.of(), new byte[0]) : file.schema(), "fuzz");
    }

    private static byte[] sort(Order order, byte[] input) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SortJob.builder()
                .order(order)
                .engine(Engine.EMBEDDED)
                .threads(1)
                .input(Place.of(new ByteArrayInputStream(input)))
                .output(Place.of(out))
                .build()
                .run();
        return out.toByteArray();
    }
}
