package org.totalsort.hadoop.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import org.totalsort.hadoop.job.LocalWorkspace;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Manifest;
import org.totalsort.model.SortException;
import org.totalsort.parts.ManifestFile;
import org.totalsort.runtime.Workers;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.StorageResolver;

/**
 * Where a job's parts end up. Reducers write straight into a parts directory that they can reach. For a single file, or
 * a directory on the client's own disk, they write into scratch space and the client copies.
 */
final class Destination implements AutoCloseable {
    private final @Nullable PendingFile file;
    private final @Nullable PendingDirectory directory;
    private @Nullable Location written;
    private boolean direct;

    /** Checks the output now, before any work. */
    Destination(JobSpec plan, StorageResolver places, boolean inParts) {
        file = inParts ? null : places.createFile(plan.output());
        directory = inParts ? places.locate(plan.output()).createDirectory() : null;
    }

    /** Whether the parts are to be joined, and so must have neither header nor trailer. */
    boolean isOneFile() {
        return file != null;
    }

    PendingFile file() {
        return requireNonNull(file);
    }

    void configure(Job job, Driver driver, Codec codec) throws IOException {
        if (written == null) {
            direct = directory instanceof HadoopDirectory || (directory != null && driver.isLocal());
            written = directory != null && direct
                    ? directory.delegate(IntStream.range(0, job.getNumReduceTasks())
                            .mapToObj(part -> ManifestFile.partName(part, codec))
                            .toList())
                    : HadoopCluster.locate(
                            driver.scratch().path("output").toUri(), "the reducers' output", driver.conf());
        }
        LocalWorkspace workspace = driver.scratch().workspace();
        job.setOutputFormatClass(PartOutput.class);
        FileOutputFormat.setOutputPath(
                job,
                workspace != null && written instanceof LocalLocation local
                        ? workspace.plainNameOf(local.path())
                        : new Path(written.uri()));
        PartOutput.configure(job.getConfiguration(), directory instanceof HadoopDirectory);
    }

    /** What each reducer says that it wrote. */
    List<PartOutput.Written> collectReports(int parts, int threads) {
        PartOutput.Written[] reports = new PartOutput.Written[parts];
        Workers.forEach(
                threads, parts, (worker, part) -> reports[part] = PartOutput.readReport(requireNonNull(written), part));
        return List.of(reports);
    }

    /** Joins the parts into the one file. */
    void commitFile(List<Manifest.Part> parts, byte[] prologue, byte[] epilogue) {
        PendingFile target = file();
        target.write(prologue);
        parts.forEach(part -> copy(part, target));
        target.write(epilogue);
        target.commit();
    }

    /** Completes the parts directory, after {@code extras} has added any files of its own. */
    void commitDirectory(Manifest manifest, Consumer<PendingDirectory> extras) {
        PendingDirectory target = requireNonNull(directory);
        for (Manifest.Part part : direct ? List.<Manifest.Part>of() : manifest.parts()) {
            try (PendingFile copy = target.createFile(part.name())) {
                copy(part, copy);
                copy.commit();
            }
        }
        extras.accept(target);
        ManifestFile.write(manifest, target);
        target.commit();
    }

    private void copy(Manifest.Part part, PendingFile target) {
        if (requireNonNull(written).child(part.name()).file().copyTo(target) != part.crc32c()) {
            throw new SortException(
                    SortException.Kind.CORRUPT, part.name() + " was damaged after its reducer wrote it");
        }
    }

    @Override
    public void close() {
        try (file;
                directory) {
            written = null;
        }
    }
}
