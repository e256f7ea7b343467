package org.totalsort.parts;

import java.util.regex.Pattern;
import org.totalsort.format.Schema;
import org.totalsort.job.JobRules;
import org.totalsort.model.Manifest;
import org.totalsort.storage.Source;

/** Reads and writes {@code _manifest.json}. */
public final class ManifestFile {
    public static final String NAME = "_manifest.json";

    private static final Pattern PART_NAME = Pattern.compile("part-r-\\d{5}" + JobRules.PART_SUFFIX);

    /** A manifest repeats first and last records up to this size, and up to this much of them in all. */
    private static final int LONGEST_BOUND = 512;

    private static final int BYTES_OF_ALL_BOUNDS = 8 << 20;

    private ManifestFile() {}

    /** The longest record that a manifest of so many parts repeats. */
    public static int longestBound(int parts) {
        return Math.min(LONGEST_BOUND, BYTES_OF_ALL_BOUNDS / 2 / parts);
    }

    public static Json toJson(PartsDescription description) {
        Manifest manifest = description.manifest();
        Json json = new Json()
                .put("version", StoredFile.VERSION)
                .put("order", OrderJson.write(manifest.order()))
                .put("header", manifest.header());
        return (description.schema() == null ? json : SchemaJson.put(description.schema(), json))
                .put("collator", description.collator())
                .put("counted", manifest.counted())
                .put("partitionFileCrc32c", description.partitionFileCrc())
                .put("records", manifest.records())
                .put("bytes", manifest.bytes())
                .put("balance", manifest.balance())
                .put("longestRecord", manifest.longestRecord())
                .put(
                        "hotKeys",
                        manifest.hotKeys().stream()
                                .map(hot -> new Json().put("key", hot.key()).put("share", hot.share()))
                                .toList())
                .put(
                        "parts",
                        LazyList.of(
                                manifest.parts().size(),
                                part -> toJson(manifest.parts().get(part))));
    }

    public static Json toJson(Manifest.Part part) {
        return new Json()
                .put("name", part.name())
                .put("records", part.records())
                .put("bytes", part.bytes())
                .put("fileBytes", part.fileBytes())
                .put("crc32c", part.crc32c())
                .put("first", part.first())
                .put("last", part.last());
    }

    public static PartsDescription read(Source source) {
        return StoredFile.read(source, "manifest", content -> {
            Json json = StoredFile.migrate(Json.parse(content.toByteArray()));
            Manifest manifest = new Manifest(
                    OrderJson.read(json.get("order", Json.class)),
                    json.get("counted", Boolean.class),
                    json.get("header", String.class),
                    json.getList("parts", Json.class).stream()
                            .map(ManifestFile::readPart)
                            .toList(),
                    json.getInt("longestRecord"),
                    json.getList("hotKeys", Json.class).stream()
                            .map(hot ->
                                    new Manifest.HotKey(hot.get("key", String.class), hot.get("share", Double.class)))
                            .toList());
            StoredFile.require(
                    manifest.records() == json.get("records", Long.class)
                            && manifest.bytes() == json.get("bytes", Long.class),
                    "its parts do not add up");
            Schema schema = manifest.order().format().isOpaque() ? null : SchemaJson.read(json);
            if (schema != null) {
                // Fails for a date pattern that is none.
                schema.newKeys();
            }
            return new PartsDescription(
                    manifest,
                    schema,
                    json.find("partitionFileCrc32c", Long.class),
                    json.find("collator", String.class));
        });
    }

    public static Manifest.Part readPart(Json json) {
        Manifest.Part part = new Manifest.Part(
                json.get("name", String.class),
                json.get("records", Long.class),
                json.get("bytes", Long.class),
                json.get("fileBytes", Long.class),
                json.get("crc32c", Long.class),
                json.find("first", String.class),
                json.find("last", String.class));
        // A name is opened, so it must not lead out of the directory.
        StoredFile.require(PART_NAME.matcher(part.name()).matches(), "a part has the name " + part.name());
        StoredFile.require(part.records() >= 0 && part.bytes() >= 0, "a part has a negative size");
        return part;
    }
}
