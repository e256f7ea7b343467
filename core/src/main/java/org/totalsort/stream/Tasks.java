package org.totalsort.stream;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.totalsort.storage.Background;

/**
 * Calls of a program's functions that run side by side on its executor, and whose results are taken in order.
 *
 * @param <R> the result of a call
 */
final class Tasks<R> implements AutoCloseable {
    private final Executor executor;
    private final int most;
    private final Deque<CompletableFuture<R>> running = new ArrayDeque<>();

    Tasks(Executor executor, int threads) {
        this.executor = executor;
        most = threads + 1;
    }

    boolean isFull() {
        return running.size() >= most;
    }

    boolean isEmpty() {
        return running.isEmpty();
    }

    void start(Supplier<R> call) {
        running.add(CompletableFuture.supplyAsync(call, executor));
    }

    /** Waits for the oldest call, and throws what it threw. */
    R take() {
        R result = Background.await(running.getFirst());
        running.removeFirst();
        return result;
    }

    /** Waits for the calls that are left, so that none of the program's functions runs after the sort has ended. */
    @Override
    public void close() {
        CompletableFuture.allOf(running.toArray(new CompletableFuture<?>[0]))
                .exceptionally(reported -> null)
                .join();
        running.clear();
    }
}
