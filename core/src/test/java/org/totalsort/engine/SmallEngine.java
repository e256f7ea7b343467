package org.totalsort.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.totalsort.model.Codec;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;

/** Runs the engine with sizes so small that a few kilobytes take every path: spills, further splits and all. */
public final class SmallEngine {
    private SmallEngine() {}

    public static Tuning anyTuning(Random random) {
        int target = 200 << random.nextInt(6);
        return new Tuning(
                1 + random.nextInt(8),
                random.nextBoolean() ? 1 << 26 : 16_384L << random.nextInt(5),
                64 << random.nextInt(8),
                1 + random.nextInt(2000),
                new Tuning.Load(target, target / 8),
                new Tuning.Load(target * (1L + random.nextInt(4)), target),
                200L << random.nextInt(12));
    }

    public static Plan plan(
            List<Place> inputs, Place output, Order order, Plan.Mode mode, Plan.Parts parts, Resources resources) {
        return new Plan(
                inputs,
                output,
                order,
                mode,
                parts,
                parts.wanted() ? Codec.NONE : Places.codecOf(output, null),
                resources);
    }

    public static Plan.Parts parts(int count, boolean spread) {
        return new Plan.Parts(count > 0, count, Sampling.DEFAULT, null, spread);
    }

    /** Also checks that all pooled memory came back, whatever the outcome. */
    public static Report run(Plan plan, Tuning tuning) {
        Workshop workshop = new Workshop(null, tuning, plan.resources(), new Meter(progress -> {}));
        try (workshop) {
            return new EmbeddedEngine(plan, Places.local(), workshop).sort();
        } finally {
            assertThat(workshop.pool().used()).as("pooled bytes still in use").isZero();
        }
    }
}
