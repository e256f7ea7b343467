package org.totalsort.stream;

import java.util.function.BiConsumer;
import org.totalsort.runtime.Workers;

/** A job on a thread of its own, which the caller's thread feeds and drains. Closing it cancels it and waits for its end. */
final class BackgroundJob implements AutoCloseable {
    final Pipe input = new Pipe();
    final Pipe output = new Pipe();
    private final Thread thread;

    /** The job is given its input and its output. */
    BackgroundJob(BiConsumer<Pipe, Pipe> job) {
        thread = Workers.startThread("totalsort-job", () -> {
            try {
                job.accept(input, output);
                output.end(null);
            } catch (RuntimeException | Error e) {
                input.end(e);
                output.end(e);
            }
        });
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        thread.interrupt();
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
