package org.totalsort.hadoop.engine;

import java.io.IOException;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.job.TaskFailures;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;

/** Calls Hadoop from the engine's callbacks, which throw only {@link SortException}. */
final class Unchecked {
    interface Call<T> {
        T call() throws IOException, InterruptedException;
    }

    private Unchecked() {}

    static <T> T call(Call<T> call) {
        try {
            return call.call();
        } catch (IOException e) {
            throw TaskFailures.explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
    }

    static void run(Submission.TaskBody step) {
        call(() -> {
            step.run();
            return step;
        });
    }
}
