package org.totalsort.parts;

import java.util.function.Function;
import java.util.stream.Stream;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.Inference;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.format.TypeEvidence;
import org.totalsort.key.DateStyle;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/** What the files that describe a parts directory have in common: a version, a size limit and their errors. */
final class StoredFile {
    /** Raised, with a step in {@link #migrate}, whenever a stored name or meaning changes. */
    static final int VERSION = 3;

    private static final int MOST_BYTES = 512 << 20;

    private StoredFile() {}

    /** Parses a file, taking an IllegalArgumentException as a sign that it is damaged. */
    static <T> T read(Source source, String kind, Function<Buffer, T> parser) {
        Buffer content = new Buffer();
        try (SourceReader reader = source.open()) {
            if (source.size() > MOST_BYTES || content.appendFrom(reader, MOST_BYTES)) {
                throw new IllegalArgumentException("it is larger than 512 MiB");
            }
        } catch (IllegalArgumentException e) {
            throw unusable(source, kind, e);
        }
        try {
            return parser.apply(content);
        } catch (IllegalArgumentException | SortException | MalformedException e) {
            throw unusable(source, kind, e);
        }
    }

    private static SortException unusable(Source source, String kind, RuntimeException cause) {
        return new SortException(
                SortException.Kind.INPUT,
                source.name() + " is not a usable " + kind + ": " + cause.getMessage(),
                cause);
    }

    /** Returns a manifest, or a partition file's description, as the current version would have it. */
    static Json migrate(Json json) {
        int version = json.getInt("version");
        require(version <= VERSION, "it has format version " + version + ", which needs a newer totalsort");
        require(version > 0, "its version is wrong");
        Json format = json.get("order", Json.class).get("format", Json.class);
        if (version < 3) {
            format.put(
                    "headerPrefixes",
                    Stream.ofNullable(format.find("headerPrefix", String.class)).toList());
        }
        if (version == 1) {
            addDialect(json);
        }
        if (version < 3 && json.has("columns")) {
            for (Json column : json.getList("columns", Json.class)) {
                column.put("coarse", true).put("unit", "").put("dateStyle", DateStyle.MIXED.name());
            }
        }
        return json;
    }

    /** Version 1 stored only the order and the header, and its readers inferred the rest from those. */
    private static void addDialect(Json json) {
        Order order = OrderJson.read(json.get("order", Json.class));
        if (order.format() instanceof Format.Table || order.format() instanceof Format.JsonLines) {
            Schema found = Inference.ofStoredHeader(order, RawText.encode(json.get("header", String.class)));
            Json resolved = Json.parse(
                    SchemaJson.put(new TypeEvidence(found).settle(), new Json()).toBytes());
            json.put("dialect", resolved.get("dialect", Json.class))
                    .put("columns", resolved.getList("columns", Json.class));
        }
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
