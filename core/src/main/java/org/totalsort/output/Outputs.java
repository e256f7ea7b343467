package org.totalsort.output;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Place;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;
import org.totalsort.tabix.Stretch;
import org.totalsort.tabix.TabixFile;

/** A job's file or parts directory, and any rejects, all claimed before any work. Closing discards the rest. */
public final class Outputs implements AutoCloseable {
    private final JobSpec spec;
    private final StorageResolver storage;
    private final RejectsFile rejects;
    private @Nullable PendingFile file;
    private @Nullable PendingDirectory directory;

    public Outputs(JobSpec spec, StorageResolver storage, List<Source> inputs, boolean inParts) {
        this.spec = spec;
        this.storage = storage;
        rejects = new RejectsFile(spec, storage, inputs);
        try {
            file = inParts ? null : storage.createFile(spec.output());
            directory = inParts ? location().createDirectory() : null;
        } catch (RuntimeException e) {
            rejects.close();
            throw e;
        }
    }

    public boolean isOneFile() {
        return file != null;
    }

    public PendingFile file() {
        return requireNonNull(file);
    }

    public PendingDirectory directory() {
        return requireNonNull(directory);
    }

    public Location location() {
        return storage.locate(spec.output());
    }

    public RejectsFile rejects() {
        return rejects;
    }

    /** Commits the one file and then its index, since tabix distrusts an index that is older than its file. */
    public void commitFile(OutputEncoding encoding, List<Stretch> stretches) {
        if (!encoding.indexed()) {
            file().commit();
            if (mayHaveIndex(encoding)) {
                deleteIndexesBut("");
            }
            return;
        }
        TabixFile index = encoding.indexOf(stretches);
        try (PendingFile pending = beside(index.suffix()).createFile()) {
            byte[] content = index.toBytes();
            file().commit();
            pending.write(content);
            pending.commit();
        }
        deleteIndexesBut(index.suffix());
    }

    /** Any gzip may have been indexed by hand. Only for a genome format is that worth requests to a store. */
    private boolean mayHaveIndex(OutputEncoding encoding) {
        return encoding.codec().suffix().endsWith("gz")
                && !(spec.output() instanceof Place.Writing)
                && (encoding.schema().order().format().preset() != null || location() instanceof LocalLocation);
    }

    /** An index of the file that was replaced would give wrong answers. */
    private void deleteIndexesBut(String kept) {
        TabixFile.SUFFIXES.stream()
                .filter(suffix -> !suffix.equals(kept))
                .map(this::beside)
                .filter(old -> old.exists() && !old.isDirectory())
                .forEach(Location::delete);
    }

    private Location beside(String suffix) {
        return storage.locate(
                spec.output() instanceof Place.Local local
                        ? Place.of(local.path().resolveSibling(local.path().getFileName() + suffix))
                        : Place.of(((Place.Named) spec.output()).name() + suffix));
    }

    public static void addIndex(PendingDirectory directory, String part, TabixFile index) {
        try (PendingFile pending = directory.createFile(part + index.suffix())) {
            pending.write(index.toBytes());
            pending.commit();
        }
    }

    @Override
    public void close() {
        PendingFile pendingFile = file;
        PendingDirectory pendingDirectory = directory;
        try (pendingFile;
                pendingDirectory) {
            rejects.close();
        }
    }
}
