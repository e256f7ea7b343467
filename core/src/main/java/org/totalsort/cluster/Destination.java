package org.totalsort.cluster;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Manifest;
import org.totalsort.model.SortException;
import org.totalsort.output.Outputs;
import org.totalsort.parts.PartReport;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;

/**
 * Where a job's parts end up. Tasks write straight into a parts directory that they reach. For a single file, or a
 * directory on the client's own disk, they write into scratch space and the client copies.
 */
final class Destination {
    private final Outputs outputs;
    private Shuffle.@Nullable Output output;

    Destination(Outputs outputs) {
        this.outputs = outputs;
    }

    Outputs outputs() {
        return outputs;
    }

    /** Whether the parts are to be joined, and so must have neither header nor trailer. */
    boolean isOneFile() {
        return outputs.isOneFile();
    }

    /** Where the tasks are to write. A job that is run again writes to the same place. */
    Shuffle.Output forTasks(Shuffle shuffle, int parts, String suffix) {
        if (output == null) {
            output = !isOneFile() && shuffle.reaches(outputs.location().uri())
                    ? new Shuffle.Output(outputs.directory().delegate(partNames(parts, suffix)), parts, suffix, true)
                    : inScratch(shuffle, parts, suffix);
        }
        return output;
    }

    static Shuffle.Output inScratch(Shuffle shuffle, int parts, String suffix) {
        return new Shuffle.Output(shuffle.scratch().child("output"), parts, suffix, false);
    }

    static List<String> partNames(int parts, String suffix) {
        return IntStream.range(0, parts)
                .mapToObj(part -> Manifest.Part.nameOf(part, suffix))
                .toList();
    }

    /** Joins the parts in the one file, which is then to be committed. */
    void join(List<PartReport> parts, byte[] prologue, byte[] epilogue) {
        outputs.file().write(prologue);
        parts.forEach(report -> copy(requireNonNull(output), report.part(), outputs.file()));
        outputs.file().write(epilogue);
    }

    /** Returns the parts directory, with the parts in it. */
    PendingDirectory filled(List<PartReport> parts) {
        Shuffle.Output written = requireNonNull(output);
        for (PartReport report : written.isFinal() ? List.<PartReport>of() : parts) {
            try (PendingFile copy = outputs.directory().createFile(report.part().name())) {
                copy(written, report.part(), copy);
                copy.commit();
            }
        }
        return outputs.directory();
    }

    static void copy(Shuffle.Output written, Manifest.Part part, PendingFile target) {
        if (written.directory().child(part.name()).file().copyTo(target) != part.crc32c()) {
            throw new SortException(SortException.Kind.CORRUPT, part.name() + " was damaged after its task wrote it");
        }
    }
}
