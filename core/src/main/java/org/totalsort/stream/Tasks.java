package org.totalsort.stream;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.totalsort.storage.Background;
import org.totalsort.storage.Failures;

/**
 * Calls of a program's functions that run side by side on its executor, and whose results are taken in order.
 *
 * @param <R> the result of a call
 */
final class Tasks<R> implements AutoCloseable {
    /** Whoever is first claims it: the executor to run it, or the end of the sort to drop it. */
    private record Call<R>(AtomicBoolean claimed, CompletableFuture<R> result) {}

    private final Executor executor;
    private final int most;
    private final Deque<Call<R>> running = new ArrayDeque<>();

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
        AtomicBoolean claimed = new AtomicBoolean();
        Supplier<R> unlessDropped = () -> {
            if (claimed.getAndSet(true)) {
                throw Failures.cancelled();
            }
            return call.get();
        };
        running.add(new Call<>(claimed, CompletableFuture.supplyAsync(unlessDropped, executor)));
    }

    /** Waits for the oldest call, and throws what it threw. */
    R take() {
        R result = Background.await(running.getFirst().result);
        running.removeFirst();
        return result;
    }

    /**
     * Waits for the calls that have begun, so that none of the program's functions runs after the sort has ended. The
     * others are dropped, since an executor that was shut down never gets to them.
     */
    @Override
    public void close() {
        CompletableFuture<?>[] begun = running.stream()
                .filter(call -> call.claimed.getAndSet(true))
                .map(Call::result)
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(begun).exceptionally(reported -> null).join();
        running.clear();
    }
}
