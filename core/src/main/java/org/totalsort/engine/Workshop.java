package org.totalsort.engine;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.BlockPool;
import org.totalsort.bytes.Layout;
import org.totalsort.io.Failures;
import org.totalsort.io.TempSpace;
import org.totalsort.read.ReadLimits;

/** Everything that one running job owns: its memory, its workers' buffers, its temporary space and its meter. */
public final class Workshop implements AutoCloseable {
    /** The largest dictionary that a preset of xz uses fits beside any budget. */
    private static final long LEAST_DECODER_BYTES = 66 << 20;

    private final @Nullable HeapShare share;
    private final Tuning tuning;
    private final BlockPool pool;
    private final TempSpace space;
    private final Meter meter;
    private final GarbageLimit garbage;
    private final @Nullable Workbench[] benches;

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
        garbage = new GarbageLimit(() -> pool.allocated() + tuning.workerBytes());
        space = new TempSpace(resources.directories(), resources.compressesSpills(), resources.encryptsSpills());
        benches = new Workbench[tuning.threads()];
    }

    /** Runs a job with these resources, and turns a heap that is too small for it into an error that says so. */
    public static <T> T run(Resources resources, Meter meter, Function<Workshop, T> job) {
        try (Workshop workshop = new Workshop(resources, meter)) {
            return job.apply(workshop);
        } catch (OutOfMemoryError e) {
            throw Failures.outOfMemory(e);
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
    }

    /** The memory that the decompressors of all open inputs may take. */
    long decoderBytes() {
        return Math.max(tuning.poolBytes() / 2, LEAST_DECODER_BYTES);
    }

    public ReadLimits readLimits() {
        return new ReadLimits(space, decoderBytes());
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

    @Override
    public void close() {
        try (share;
                space) {
            garbage.close();
        }
    }
}
