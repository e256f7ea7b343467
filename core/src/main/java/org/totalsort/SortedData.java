package org.totalsort;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.Framing;
import org.totalsort.job.FormatNames;
import org.totalsort.job.JobRules;
import org.totalsort.model.Codec;
import org.totalsort.model.FileRange;
import org.totalsort.model.Format;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Printable;
import org.totalsort.model.Query;
import org.totalsort.model.RawText;
import org.totalsort.model.Verdict;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.Json;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartitionFile;
import org.totalsort.parts.PartsDescription;
import org.totalsort.query.FileEnds;
import org.totalsort.query.Finder;
import org.totalsort.query.Scan;
import org.totalsort.query.Verifier;
import org.totalsort.read.Dataset;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.spi.Resources;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/**
 * A sorted file or parts directory, to be checked or searched. Thread-safe; it holds nothing open between calls.
 *
 * <pre>{@code
 * SortedData index = SortedData.open(Place.of(Path.of("parts")));
 * index.lookup(new Query.Prefix("org,example)"), record -> System.out.println(new String(record, UTF_8)));
 * }</pre>
 */
public final class SortedData {
    private static final int OUTPUT_BYTES = 1 << 16;

    private final Place place;
    private final StorageResolver storage;
    private final Order order;
    private final @Nullable PartsDescription parts;
    private @Nullable Finder finder;

    private SortedData(Place place, StorageResolver storage, Order order, @Nullable PartsDescription parts) {
        this.place = place;
        this.storage = storage;
        this.order = order;
        this.parts = parts;
    }

    /** Opens a parts directory in the order that its manifest gives, or else lines in the order of their bytes. */
    public static SortedData open(Place place) {
        return open(place, Engine.EMBEDDED, List.of());
    }

    /** Like {@link #open(Place)}, with Hadoop's generic options. On its engine, plain paths are on its file system. */
    public static SortedData open(Place place, Engine engine, List<String> hadoopOptions) {
        StorageResolver storage =
                new StorageResolver(engine.clusterName(), new ClusterSettings(Map.of(), hadoopOptions));
        Location location = place instanceof Place.Reading ? null : storage.locate(place);
        if (location == null
                || !location.isDirectory()
                || !location.child(ManifestFile.NAME).exists()) {
            return new SortedData(place, storage, Order.lines(), null);
        }
        PartsDescription parts =
                ManifestFile.read(location.child(ManifestFile.NAME).file());
        return new SortedData(place, storage, parts.manifest().order(), parts);
    }

    /** Returns the same data, taken to be sorted in this order. Any manifest is then ignored. */
    public SortedData inOrder(Order other) {
        return new SortedData(place, storage, JobRules.checkOpenable(JobRules.check(other)), null);
    }

    /** Returns the description of a parts directory. */
    public Optional<Manifest> manifest() {
        return Optional.ofNullable(parts).map(PartsDescription::manifest);
    }

    /** Returns the format that a manifest gives, or else the one that the suffixes of all files agree on, if they name any. */
    public Optional<Format> format() {
        if (parts != null) {
            return Optional.of(parts.manifest().order().format());
        }
        Location location = place instanceof Place.Reading ? null : storage.locate(place);
        List<String> names = location == null
                ? List.of()
                : location.isDirectory()
                        ? InputFiles.of(List.of(place), storage).stream()
                                .map(Source::name)
                                .toList()
                        : List.of(location.name());
        List<Format> formats = names.stream()
                .flatMap(name -> FormatNames.ofFile(name).stream())
                .toList();
        // Comparing records for the first time takes the JVM 20 ms, which one file need not pay.
        return formats.stream()
                .findFirst()
                .filter(first -> formats.stream().skip(1).allMatch(first::equals));
    }

    /** Returns the size and the two ends of each file of a directory, such as the output of any Hadoop job. A file has none. */
    public List<FileRange> ranges() {
        if (parts != null) {
            return parts.manifest().parts().stream()
                    .map(part -> new FileRange(part.name(), part.bytes(), part.first(), part.last()))
                    .toList();
        }
        Location location = storage.locate(place);
        return !location.isDirectory()
                ? List.of()
                : InputFiles.of(List.of(place), storage).stream()
                        .map(file ->
                                FileEnds.of(file.name().substring(file.name().lastIndexOf('/') + 1), file))
                        .toList();
    }

    /** Returns the split points of a parts directory, or of this file if it is a partition file, as {@link RawText}. */
    public List<String> splitPoints() {
        Location location = storage.locate(place);
        Source file = (location.isDirectory() ? location.child(PartitionFile.NAME) : location).file();
        return PartitionFile.read(file).points().stream().map(RawText::decode).toList();
    }

    /** Returns the key of a record from the manifest, as printable text. */
    public String describeKey(String record) {
        byte[] bytes = RawText.encode(record);
        return parts == null || parts.schema() == null
                ? Printable.excerpt(bytes)
                : parts.schema().newKeys().describe(bytes);
    }

    /** Returns the manifest and split points as JSON. */
    public String describeAsJson() {
        if (parts == null && storage.locate(place).isDirectory()) {
            return new Json()
                    .put(
                            "parts",
                            ranges().stream()
                                    .map(file -> new Json()
                                            .put("name", file.name())
                                            .put("bytes", file.bytes())
                                            .put("first", file.first())
                                            .put("last", file.last()))
                                    .toList())
                    .put(
                            "splitPoints",
                            storage.locate(place).child(PartitionFile.NAME).exists() ? splitPoints() : null)
                    .toString();
        }
        Json json = parts == null ? new Json() : ManifestFile.toJson(parts);
        return json.put("splitPoints", parts != null && parts.schema() == null ? null : splitPoints())
                .toString();
    }

    /** Returns the first record that is out of order, and where it is. It reads no further. */
    public Optional<String> firstDisorder() {
        try (Dataset dataset = openRecords()) {
            return Scan.firstDisorder(dataset);
        }
    }

    private Dataset openRecords() {
        List<Source> sources = InputFiles.of(List.of(place), storage);
        return parts != null && parts.schema() != null
                ? Dataset.ofParts(sources, parts.schema())
                : Dataset.open(sources, JobRules.checkOpenable(order), ReadLimits.none());
    }

    /** Checks the order within and across files, and each part against the manifest. */
    public Verdict verify() {
        return verify(null);
    }

    /** Checks what {@link #verify()} does, and that these inputs hold the same records. */
    public Verdict verifyAgainst(List<Place> inputs) {
        return verify(InputFiles.of(inputs, storage));
    }

    private Verdict verify(@Nullable List<Source> against) {
        return JobContext.run(
                Resources.DEFAULT.encrypted(storage.encryptsTemporaryData(List.of(place))),
                new Meter(progress -> {}),
                context -> parts == null
                        ? new Verifier(context).verify(InputFiles.of(List.of(place), storage), order, against)
                        : new Verifier(context).verify(storage.locate(place), parts, against));
    }

    /** Passes on each matching record, without its terminator, and returns their number. */
    public long lookup(Query query, Consumer<byte[]> consumer) {
        return lookup(List.of(query).iterator(), consumer);
    }

    /** Passes on the records that match each of the queries in turn, and returns their number. */
    public long lookup(Iterator<? extends Query> queries, Consumer<byte[]> consumer) {
        return finder().find(queries, consumer);
    }

    /** Writes each matching record, with its terminator, and returns their number. */
    public long lookup(Query query, Place output) {
        return lookup(List.of(query).iterator(), output);
    }

    /** Writes the records that match each of the queries in turn, and returns their number. */
    public long lookup(Iterator<? extends Query> queries, Place output) {
        JobRules.codecOf(output, Codec.NONE);
        int terminator = finder().terminator();
        try (PendingFile file = storage.createFile(output)) {
            Buffer pending = new Buffer();
            long found = lookup(queries, record -> {
                pending.write(record);
                if (terminator != Framing.NO_TERMINATOR) {
                    pending.write(terminator);
                }
                if (pending.length() >= OUTPUT_BYTES) {
                    file.write(pending.array(), 0, pending.length());
                    pending.clear();
                }
            });
            file.write(pending.array(), 0, pending.length());
            file.commit();
            return found;
        }
    }

    private synchronized Finder finder() {
        if (finder == null) {
            finder = parts == null ? new Finder(openRecords()) : Finder.of(storage.locate(place), parts);
        }
        return finder;
    }
}
