package org.totalsort.parts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.GivenKeys;
import org.totalsort.format.KeyOrders;
import org.totalsort.format.MalformedException;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.model.Limits;
import org.totalsort.model.Printable;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;

/**
 * Split points as they are stored: raw keys or whole records, never encoded keys, so that the encoding can change.
 *
 * @param points the points, in output order
 * @param records whether they are whole records, from which keys are still to be taken
 * @param schema what they were made for; null in a file that another program wrote
 */
public record PartitionFile(
        List<byte[]> points, boolean records, @Nullable Schema schema) {
    public static final String NAME = "_partition.lst";

    private static final String METADATA_KEY = "totalsort";
    private static final int TERASORT_KEY_BYTES = 10;

    /** A file whose parts start at these items. Items that repeat the previous one's key are left out. */
    public static PartitionFile of(Items starts, Schema schema) {
        int[] distinct = IntStream.range(0, starts.count())
                .filter(i -> i == 0 || starts.compare(i - 1, starts, i, Extent.KEY) != 0)
                .toArray();
        return new PartitionFile(
                LazyList.of(distinct.length, i -> pointOf(starts, distinct[i])),
                schema.layout().encoded(),
                schema);
    }

    private static byte[] pointOf(Items items, int item) {
        return items.layout().encoded()
                ? items.copyOfRecord(item)
                : Arrays.copyOfRange(items.data(), items.starts()[item], items.ends(Extent.KEY)[item]);
    }

    /** Like {@link #read(Source)}, for a job that can spare a file of at most {@code mostBytes}. */
    public static PartitionFile read(Source source, long mostBytes) {
        if (source.size() > mostBytes) {
            throw new SortException(
                    SortException.Kind.LIMIT,
                    "the partition file " + source.name() + " is too large for the memory budget; give -S "
                            + (17 * (source.size() >> 20) + 17) + "M");
        }
        return read(source);
    }

    /** Reads our file, Hadoop's, HBase's, TeraSort's, or text with one key a line. */
    public static PartitionFile read(Source source) {
        return StoredFile.read(source, "partition file", content -> {
            PartitionFile file = KeySequenceFile.startsOne(content)
                    ? of(KeySequenceFile.read(content))
                    : new PartitionFile(isTeraSorts(content) ? teraSortKeys(content) : lines(content), false, null);
            StoredFile.require(file.points.size() < Limits.PARTS, "it makes more than the limit of 100000 parts");
            return file;
        });
    }

    private static PartitionFile of(KeySequenceFile file) {
        String description = file.metadata().get(METADATA_KEY);
        if (description == null) {
            return new PartitionFile(file.keys(), false, null);
        }
        Json json = StoredFile.migrate(Json.parse(description.getBytes(UTF_8)));
        StoredFile.require(json.getInt("points") == file.keys().size(), "it is cut off");
        return new PartitionFile(file.keys(), json.get("records", Boolean.class), SchemaJson.read(json));
    }

    /** TeraSort writes bare keys of ten bytes, each after its length. */
    private static boolean isTeraSorts(Buffer content) {
        int step = TERASORT_KEY_BYTES + 1;
        return content.length() % step == 0
                && IntStream.range(0, content.length() / step)
                        .allMatch(i -> content.array()[i * step] == TERASORT_KEY_BYTES);
    }

    private static List<byte[]> teraSortKeys(Buffer content) {
        return IntStream.iterate(1, at -> at < content.length(), at -> at + TERASORT_KEY_BYTES + 1)
                .limit(Limits.PARTS)
                .mapToObj(at -> Arrays.copyOfRange(content.array(), at, at + TERASORT_KEY_BYTES))
                .toList();
    }

    private static List<byte[]> lines(Buffer content) {
        String text = new String(content.array(), 0, content.length(), ISO_8859_1);
        StoredFile.require(
                !text.startsWith("\u00ff\u00fe") && !text.startsWith("\u00fe\u00ff"), "it is UTF-16; save it as UTF-8");
        StoredFile.require(text.indexOf(0) < 0 && !text.equals("SEQ"), "it is neither text nor a SequenceFile");
        return text.replaceFirst("^\u00ef\u00bb\u00bf", "")
                .lines()
                .filter(line -> !line.isEmpty())
                .limit(Limits.PARTS)
                .map(line -> line.getBytes(ISO_8859_1))
                .toList();
    }

    /** Writes to a stream whose failures are unchecked. */
    public void write(OutputStream file) {
        Json json = new Json()
                .put("version", StoredFile.VERSION)
                .put("points", points.size())
                .put("records", records);
        Map<String, String> metadata = schema == null
                ? Map.of()
                : Map.of(
                        METADATA_KEY,
                        SchemaJson.put(schema.withHeader(new byte[0]), json).toString());
        try {
            new KeySequenceFile(points, metadata).write(file);
        } catch (IOException e) {
            throw Failures.writing(NAME, e);
        }
    }

    /** The points under the order of {@code target}. Refuses a file that is out of order. */
    public Items resolve(Schema target, String name) {
        Items items = items(target, name);
        for (int i = 1; i < items.count(); i++) {
            if (items.compare(i - 1, items, i, Extent.KEY) >= 0) {
                throw refusal(
                        name,
                        "is out of order: split point " + (i + 1) + ", '" + Printable.excerpt(points.get(i))
                                + "', does not come after '" + Printable.excerpt(points.get(i - 1)) + "'");
            }
        }
        return items;
    }

    /** The points as items of {@code target}. Refuses a file that was made for another order. */
    private Items items(Schema target, String name) {
        if (schema != null && !KeyOrders.areAlike(schema.order(), target.order())) {
            throw refusal(name, "was made for another sort order; give the same keys, or make a new one with 'sample'");
        }
        // A table's records are read by their own schema, in which the columns may stand elsewhere.
        Schema own = schema == null ? target : schema.keyedAs(target);
        RecordKeys keys = own.newKeys(target.layout());
        GivenKeys given = own.newGivenKeys(target.layout(), null);
        ItemList items = new ItemList(target.layout());
        for (byte[] point : points) {

            try {
                if (records) {
                    keys.addRecord(point, items);
                } else {
                    given.add(point, items);
                }
            } catch (MalformedException | SortException e) {
                throw refusal(name, "does not suit the sort order: " + e.getMessage());
            }
        }
        return items.items();
    }

    private static SortException refusal(String name, String reason) {
        return new SortException(SortException.Kind.INPUT, "the partition file " + name + " " + reason);
    }
}
