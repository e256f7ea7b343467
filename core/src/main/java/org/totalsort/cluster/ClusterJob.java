package org.totalsort.cluster;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.output.Outputs;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.PartitionFile;
import org.totalsort.runtime.GarbageLimit;
import org.totalsort.runtime.Meter;
import org.totalsort.spi.EngineProvider;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** Carries out a job on a cluster: claims the output, opens the shuffle, and puts the inputs where tasks reach them. */
public final class ClusterJob {
    private final JobSpec spec;
    private final StorageResolver storage;
    private final EngineProvider engine;
    private final Meter meter;

    public ClusterJob(JobSpec spec, StorageResolver storage, EngineProvider engine, Meter meter) {
        this.spec = spec;
        this.storage = storage;
        this.engine = engine;
        this.meter = meter;
    }

    public Report sort() {
        return run(
                spec.parts().wanted(),
                (driver, destination) -> spec.order().format().isOpaque()
                        ? OpaqueDriver.sort(driver, destination)
                        : new DistributedSort(driver).sort(destination));
    }

    /** Writes the partition file alone. */
    public PartitionFile sample() {
        return run(
                false,
                (driver, destination) -> new DistributedSort(driver)
                        .writePartitionFile(destination.outputs().file()));
    }

    private <T> T run(boolean inParts, BiFunction<Driver, Destination, T> work) {
        List<Source> sources = InputFiles.filesOf(InputFiles.toSort(spec, storage));
        Location output = spec.output() instanceof Place.Writing ? null : storage.locate(spec.output());
        try (Outputs outputs = new Outputs(spec, storage, sources, inParts);
                Shuffle shuffle = engine.open(storage.settings(), spec.resources(), sources, output)) {
            GarbageLimit garbage = new GarbageLimit(shuffle.capacity()::clientBytes);
            try (garbage) {
                return work.apply(
                        new Driver(spec, storage, shuffle, reachable(sources, shuffle), meter),
                        new Destination(outputs));
            }
        } catch (OutOfMemoryError e) {
            throw Failures.outOfMemory(e);
        }
    }

    /** The inputs, of which those that tasks cannot reach, such as pipes, have been copied to where they can. */
    private static List<Source> reachable(List<Source> sources, Shuffle shuffle) {
        List<Source> reachable = new ArrayList<>();
        for (Source source : sources) {
            URI uri = source.uri();
            // Such a name stands for a descriptor, or for a file that lies about its size.
            boolean special = source.name().startsWith("/dev/") || source.name().startsWith("/proc/");
            boolean reached = uri != null && source.size() != Source.STREAM && !special && shuffle.reaches(uri);
            reachable.add(reached ? source : copy(source, shuffle.scratch().child("input-" + reachable.size())));
        }
        return reachable;
    }

    private static Source copy(Source source, Location target) {
        try (PendingFile file = target.createFile()) {
            source.copyTo(file);
            file.commit();
        }
        return target.named(source.name()).file();
    }
}
