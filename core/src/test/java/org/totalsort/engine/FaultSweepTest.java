package org.totalsort.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;

/** Fails the n-th I/O call of a job, for every n and in every way. */
class FaultSweepTest {
    private static final String OLD = "what was there before\n";
    private static final List<String> LINES = new Random(1)
            .ints(1500, 0, 900)
            .mapToObj(number -> "record number " + number)
            .toList();
    private static final String SORTED = Sorts.lines(LINES.stream().sorted().toList());

    enum Job {
        IN_MEMORY(1 << 24, 0),
        SPILLED(40_000, 0),
        PARTS(40_000, 3);

        final Tuning tuning;
        final int parts;

        Job(long poolBytes, int parts) {
            this.tuning = new Tuning(
                    2, poolBytes, 6000, 1000, new Tuning.Load(4000, 1000), new Tuning.Load(5000, 1000), 1 << 20);
            this.parts = parts;
        }
    }

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void everyFaultGivesTheRightOutputOrAClearError(Job job) throws IOException {
        Path input = Sorts.write(directory.resolve("input"), Sorts.lines(LINES));
        int injected = 0;
        for (Faults.Kind kind : Faults.Kind.values()) {
            int failures = 0;
            int call = 0;
            Faults faults;
            do {
                faults = new Faults(kind, ++call);
                failures += runAndCheck(job, input, faults, kind + " at call " + call) ? 0 : 1;
            } while (faults.hasStruck());
            injected += call - 1;
            boolean harmless = kind == Faults.Kind.SHORT || (kind == Faults.Kind.FLIPPED_BIT && job == Job.IN_MEMORY);
            assertThat(failures == 0).as("%s failed %d jobs", kind, failures).isEqualTo(harmless);
        }
        System.out.println("Faults injected into the " + job + " job: " + injected);
        assertThat(injected).isGreaterThan(200);
    }

    /** Returns whether the job succeeded. */
    private boolean runAndCheck(Job job, Path input, Faults faults, String when) throws IOException {
        Path work = Files.createTempDirectory(directory, "run");
        Path output = job.parts > 0 ? work.resolve("out") : Sorts.write(work.resolve("out"), OLD);
        FaultyFiles files = new FaultyFiles(faults);
        Plan plan = SmallEngine.plan(
                List.of(Place.of(files.wrap(input))),
                Place.of(files.wrap(output)),
                Order.lines(),
                new Plan.Mode(false, false),
                SmallEngine.parts(job.parts, false),
                new Resources(0, 0, List.of(files.wrap(work)), false));
        boolean succeeded = true;
        try {
            SmallEngine.run(plan, job.tuning);
            assertThat(job.parts > 0 ? String.join("", Sorts.parts(output)) : Sorts.read(output))
                    .as(when)
                    .isEqualTo(SORTED);
            assertThat(job.parts == 0
                            || SortedData.open(Place.of(output)).verify().isGood())
                    .as(when)
                    .isTrue();
        } catch (SortException e) {
            succeeded = false;
            assertThat(e.getMessage()).as(when).contains(directory.toString()).doesNotContain("Exception");
            assertThat(job.parts > 0 ? OLD : Sorts.read(output)).as(when).isEqualTo(OLD);
        }
        assertThat(Sorts.list(work)).as(when).isEqualTo(succeeded || job.parts == 0 ? List.of("out") : List.of());
        assertThat(faults.openFiles).as(when).hasValue(0);
        assertThat(Thread.getAllStackTraces().keySet())
                .as(when)
                .noneMatch(thread -> thread.getName().startsWith("totalsort"));
        return succeeded;
    }
}
