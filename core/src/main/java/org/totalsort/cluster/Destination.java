package org.totalsort.cluster;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Codec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.output.RejectsFile;
import org.totalsort.parts.PartReport;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.StorageResolver;

/**
 * Where a job's parts end up. Tasks write straight into a parts directory that they reach. For a single file, or a
 * directory on the client's own disk, they write into scratch space and the client copies.
 */
final class Destination implements AutoCloseable {
    private final @Nullable PendingFile file;
    private final @Nullable Location location;
    private final @Nullable PendingDirectory directory;
    private final RejectsFile rejects;
    private Shuffle.@Nullable Output output;

    /** Claims the output now, before any work. */
    Destination(StorageResolver storage, Place place, boolean inParts, RejectsFile rejects) {
        this.rejects = rejects;
        file = inParts ? null : storage.createFile(place);
        location = inParts ? storage.locate(place) : null;
        directory = location == null ? null : location.createDirectory();
    }

    /** Whether the parts are to be joined, and so must have neither header nor trailer. */
    boolean isOneFile() {
        return file != null;
    }

    RejectsFile rejects() {
        return rejects;
    }

    PendingFile file() {
        return requireNonNull(file);
    }

    /** Where the tasks are to write. A job that is run again writes to the same place. */
    Shuffle.Output forTasks(Shuffle shuffle, int parts, Codec codec) {
        if (output == null) {
            List<String> names = partNames(parts, codec.suffix());
            output = location != null && shuffle.reaches(location.uri())
                    ? new Shuffle.Output(requireNonNull(directory).delegate(names), parts, codec.suffix(), true)
                    : new Shuffle.Output(shuffle.scratch().child("output"), parts, codec.suffix(), false);
        }
        return output;
    }

    static List<String> partNames(int parts, String suffix) {
        return IntStream.range(0, parts)
                .mapToObj(part -> Manifest.Part.nameOf(part, suffix))
                .toList();
    }

    /** Joins the parts into the one file. */
    void commitFile(List<PartReport> parts, byte[] prologue, byte[] epilogue) {
        file().write(prologue);
        parts.forEach(report -> copy(report.part(), file()));
        file().write(epilogue);
        file().commit();
    }

    /** Returns the parts directory, with the parts in it. */
    PendingDirectory filled(List<PartReport> parts) {
        PendingDirectory target = requireNonNull(directory);
        for (PartReport report : requireNonNull(output).isFinal() ? List.<PartReport>of() : parts) {
            try (PendingFile copy = target.createFile(report.part().name())) {
                copy(report.part(), copy);
                copy.commit();
            }
        }
        return target;
    }

    private void copy(Manifest.Part part, PendingFile target) {
        if (requireNonNull(output).directory().child(part.name()).file().copyTo(target) != part.crc32c()) {
            throw new SortException(SortException.Kind.CORRUPT, part.name() + " was damaged after its task wrote it");
        }
    }

    @Override
    public void close() {
        try (file;
                directory) {
            output = null;
        }
    }
}
