package org.totalsort.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.runtime.Tuning;
import org.totalsort.spi.Resources;
import org.totalsort.storage.StorageResolver;

/** Runs the engine with sizes so small that a few kilobytes take every path: spills, further splits and all. */
public final class SmallEngine {
    private SmallEngine() {}

    public static Tuning anyTuning(Random random) {
        int target = 200 << random.nextInt(6);
        // Each spill starts its own threads, which with these sizes is most of a test's time.
        int mostThreads = random.nextInt(4) == 0 ? 8 : 3;
        return new Tuning(
                1 + random.nextInt(mostThreads),
                random.nextBoolean() ? 1 << 26 : 16_384L << random.nextInt(5),
                64 << random.nextInt(8),
                1 + random.nextInt(2000),
                new Tuning.Load(target, target / 8),
                new Tuning.Load(target * (1L + random.nextInt(4)), target),
                200L << random.nextInt(12));
    }

    public static JobSpec spec(
            List<Place> inputs,
            Place output,
            Order order,
            JobSpec.Mode mode,
            JobSpec.Parts parts,
            Resources resources) {
        return new JobSpec(
                inputs,
                output,
                order,
                mode,
                parts,
                parts.wanted() ? Codec.NONE : JobRules.codecOf(output, null),
                resources);
    }

    public static JobSpec.Parts parts(int count, boolean spread) {
        return new JobSpec.Parts(count > 0, count, Sampling.DEFAULT, null, spread, null);
    }

    /** Also checks that all pooled memory came back, whatever the outcome. */
    public static Report run(JobSpec spec, Tuning tuning) {
        JobContext context = new JobContext(tuning, spec.resources(), new Meter(progress -> {}));
        try (context) {
            return new EmbeddedEngine(spec, StorageResolver.local(), context).sort();
        } finally {
            assertThat(context.pool().used()).as("pooled bytes still in use").isZero();
        }
    }
}
