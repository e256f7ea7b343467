package org.totalsort.output;

import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.codec.Charsets;
import org.totalsort.format.Head;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.read.Dataset;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** The file of a job's rejected records, or nothing for a job without one. It appears before the output does. */
public final class RejectsFile implements AutoCloseable {
    private final @Nullable PendingFile file;
    private final Codec codec;

    /** Refuses the name of an input or of the output, whose records would be lost. */
    public RejectsFile(JobSpec spec, StorageResolver storage, List<Source> inputs) {
        Place place = spec.mode().rejects();
        if (place != null && !(place instanceof Place.Writing)) {
            Location location = storage.locate(place);
            Stream<URI> taken = inputs.stream().map(Source::uri).filter(Objects::nonNull);
            URI output = spec.output() instanceof Place.Writing
                    ? null
                    : storage.locate(spec.output()).uri();
            if (Stream.concat(taken, Stream.ofNullable(output)).anyMatch(uri -> isSame(uri, location.uri()))) {
                throw new SortException(
                        SortException.Kind.OPTIONS, "--rejects " + location.name() + " is also an input or the output");
            }
        }
        codec = place == null ? Codec.NONE : JobRules.codecOf(place, null);
        file = place == null ? null : storage.createFile(place);
    }

    private static boolean isSame(URI one, URI other) {
        boolean local = "file".equals(one.getScheme()) && "file".equals(other.getScheme());
        return local
                ? LocalLocation.areOneFile(Path.of(one), Path.of(other))
                : one.normalize().equals(other.normalize());
    }

    public boolean isWanted() {
        return file != null;
    }

    /** Writes the {@code count} records that {@code source} hands over, some whole ones at a time, and commits the file. */
    public void commit(Dataset dataset, long count, Consumer<Consumer<Buffer>> source) {
        PendingFile target = file;
        if (target == null) {
            return;
        }
        byte[] header = count > 0 ? markOf(dataset) : new byte[0];
        OutputEncoding encoding =
                new OutputEncoding(dataset.schema().withHeader(header), false, dataset.charset(), codec);
        if (header.length > 0) {
            target.write(encoding.prologue());
        }
        Buffer encoded = new Buffer();
        source.accept(records -> {
            encoded.clear();
            encoding.encode(records, encoded);
            target.write(encoded.array(), 0, encoded.length());
        });
        target.write(encoding.epilogue(count));
        target.commit();
    }

    /** Rejects have no header, but UTF-16 cannot be recognised without the byte order mark that it began with. */
    private static byte[] markOf(Dataset dataset) {
        byte[] header = dataset.schema().header();
        return Arrays.copyOf(
                header,
                Charsets.isWide(dataset.charset()) ? Head.ofWhole(header).textStart() : 0);
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
