package org.totalsort.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.BlockPool;
import org.totalsort.bytes.Layout;
import org.totalsort.io.SpillFile;
import org.totalsort.io.Spool;
import org.totalsort.io.TempSpace;
import org.totalsort.model.SortException;

/** Everything that one running job owns: its memory, its workers' buffers, its temporary space and its meter. */
public final class Workshop implements AutoCloseable {
    private final @Nullable HeapShare share;
    private final Tuning tuning;
    private final BlockPool pool;
    private final TempSpace space;
    private final Meter meter;
    private final GarbageLimit garbage;
    private final @Nullable Workbench[] benches;
    private final List<SpillFile> spoolFiles = new ArrayList<>();

    private Workshop(Resources resources, Meter meter) {
        this(new HeapShare(resources.memoryBytes()), resources, meter);
    }

    private Workshop(HeapShare share, Resources resources, Meter meter) {
        this(share, Tuning.of(share.bytes(), resources.threadCount()), resources, meter);
    }

    Workshop(@Nullable HeapShare share, Tuning tuning, Resources resources, Meter meter) {
        this.share = share;
        this.tuning = tuning;
        this.meter = meter;
        pool = new BlockPool(tuning.poolBytes());
        garbage = new GarbageLimit(pool, tuning.workerBytes());
        space = new TempSpace(resources.directories(), resources.compressesSpills());
        benches = new Workbench[tuning.threads()];
    }

    /** Runs a job with these resources, and turns a heap that is too small for it into an error that says so. */
    public static <T> T run(Resources resources, Meter meter, Function<Workshop, T> job) {
        try (Workshop workshop = new Workshop(resources, meter)) {
            return job.apply(workshop);
        } catch (OutOfMemoryError e) {
            throw new SortException(
                    SortException.Kind.LIMIT,
                    "the Java heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MiB is too small for this job's longest records; raise -Xmx, or lower -S",
                    e);
        }
    }

    public Tuning tuning() {
        return tuning;
    }

    public int threads() {
        return tuning.threads();
    }

    public Meter meter() {
        return meter;
    }

    /** Called after each small step of work, with the bytes of the current phase that it completed. */
    void stepDone(long bytes) {
        meter.advance(bytes);
        garbage.check();
    }

    GarbageLimit garbage() {
        return garbage;
    }

    public TempSpace space() {
        return space;
    }

    BlockPool pool() {
        return pool;
    }

    /** The buffers of one worker. A job has one layout. */
    Workbench bench(int worker, Layout layout) {
        Workbench bench = benches[worker];
        if (bench == null) {
            bench = new Workbench(layout);
            benches[worker] = bench;
        }
        return bench;
    }

    /** A temporary file that lasts as long as the job. Spools share descriptors, and are written one at a time. */
    public Spool newSpool(String name) {
        while (spoolFiles.size() < space.directoryCount()) {
            spoolFiles.add(space.newFile());
        }
        return new Spool(name, List.copyOf(spoolFiles), space);
    }

    @Override
    public void close() {
        try (share) {
            spoolFiles.forEach(SpillFile::close);
        }
    }
}
