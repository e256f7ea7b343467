package org.totalsort.storage;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Threads that only wait for a store, and that end when this is closed. */
public final class Background implements AutoCloseable {
    /** A thread that waits for a socket does not notice an interrupt. */
    private static final long ABANDON_SECONDS = 3;

    private final ExecutorService threads;

    public Background(int count) {
        threads = Executors.newFixedThreadPool(count, body -> {
            Thread thread = new Thread(body, "totalsort-transfer");
            thread.setDaemon(true);
            return thread;
        });
    }

    public <T> Future<T> start(Supplier<T> work) {
        return threads.submit(work::get);
    }

    /** Waits for some work, and throws what it threw. */
    public static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }

    /** Work that must be done even for a cancelled job. */
    public interface CleanUp<E extends Exception> {
        void run() throws E;
    }

    /** An interrupt would stop the very calls that clean up after it. */
    public static <E extends Exception> void despiteInterrupt(CleanUp<E> cleanUp) throws E {
        boolean interrupted = Thread.interrupted();
        try {
            cleanUp.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        despiteInterrupt(() -> {
            try {
                threads.awaitTermination(ABANDON_SECONDS, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
