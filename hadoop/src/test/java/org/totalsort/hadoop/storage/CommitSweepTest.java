package org.totalsort.hadoop.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.Engine;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;

/** Fails the n-th step of a commit on a file system whose rename is not atomic, for every n. */
class CommitSweepTest {
    private static final String OLD = "b\na\n";
    private static final String SORTED = "a\nb\n";

    @TempDir
    java.nio.file.Path root;

    @AfterEach
    void mend() {
        FlakyStore.STEPS_UNTIL_FAULT.set(Integer.MAX_VALUE);
        FlakyStore.STAYS_BROKEN.set(false);
    }

    private static SortJob.Builder job(java.nio.file.Path input, java.nio.file.Path output, Engine engine) {
        return SortJob.builder()
                .input(Place.of("flaky://" + input))
                .output(Place.of("flaky://" + output))
                .engine(engine)
                .hadoopSettings(FlakyStore.SETTINGS.entrySet());
    }

    /** Returns the message of the job's failure, or null. */
    private static String failureOf(SortJob.Builder job) {
        try {
            job.build().run();
            return null;
        } catch (SortException e) {
            return e.getMessage();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sortingAFileOntoItselfNeverLosesIt(boolean staysBroken) throws IOException {
        FlakyStore.STAYS_BROKEN.set(staysBroken);
        int step = 0;
        do {
            java.nio.file.Path directory = Files.createTempDirectory(root, "run");
            java.nio.file.Path file = Files.writeString(directory.resolve("data"), OLD);
            FlakyStore.STEPS_UNTIL_FAULT.set(++step);

            String failure = failureOf(job(file, file, Engine.EMBEDDED));

            Matcher aside = Pattern.compile("flaky:(\\S+\\.tmp)").matcher(String.valueOf(failure));
            String content = Files.exists(file) ? Files.readString(file) : "";
            if (failure == null || !aside.find()) {
                assertThat(content).as("step %d: %s", step, failure).isEqualTo(failure == null ? SORTED : OLD);
                assertThat(staysBroken || directory.toFile().list().length == 1)
                        .as("step %d", step)
                        .isTrue();
            } else if (!content.equals(OLD)) {
                assertThat(java.nio.file.Path.of(aside.group(1)))
                        .as("step %d: %s", step, failure)
                        .hasContent(OLD);
            }
        } while (FlakyStore.STEPS_UNTIL_FAULT.get() <= 0);
        assertThat(step).isGreaterThan(7);
    }

    @ParameterizedTest
    @EnumSource(names = {"EMBEDDED", "HADOOP"})
    void partsAreWholeOrGone(Engine engine) throws IOException {
        java.nio.file.Path input = Files.writeString(root.resolve("in"), OLD);
        int step = 0;
        boolean struck;
        do {
            java.nio.file.Path output = root.resolve("out" + ++step);
            FlakyStore.STEPS_UNTIL_FAULT.set(step);

            String failure = failureOf(job(input, output, engine).parts(2));

            struck = FlakyStore.STEPS_UNTIL_FAULT.getAndSet(Integer.MAX_VALUE) <= 0;
            if (failure == null) {
                assertThat(SortedData.open(Place.of(output))
                                .verifyAgainst(List.of(Place.of(input)))
                                .problems())
                        .as("step %d", step)
                        .isEmpty();
            } else {
                assertThat(output).as("step %d: %s", step, failure).doesNotExist();
            }
        } while (struck);
        assertThat(step).isGreaterThan(7);
    }

    @Test
    void ofRacingJobsOneWinsTheDirectory() throws Exception {
        java.nio.file.Path input = Files.writeString(root.resolve("in"), OLD);
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (int round = 0; round < 30; round++) {
            java.nio.file.Path output = root.resolve("out" + round);
            Callable<String> attempt =
                    () -> failureOf(job(input, output, Engine.EMBEDDED).parts(2));
            List<String> failures = new ArrayList<>();
            for (Future<String> result : threads.invokeAll(Collections.nCopies(4, attempt))) {
                failures.add(result.get());
            }

            assertThat(failures).containsOnlyOnce((String) null);
            assertThat(output.toFile().list()).hasSize(5);
            assertThat(SortedData.open(Place.of(output)).verify().problems()).isEmpty();
        }
        threads.shutdown();
    }
}
