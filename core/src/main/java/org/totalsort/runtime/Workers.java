package org.totalsort.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.totalsort.storage.Failures;

/** Runs one step of a job on several threads, none of which outlives the step. The first failure stops them all. */
public final class Workers {
    /** How long the others may go on after a bad record, in case one of them is about to meet an earlier one. */
    private static final long GRACE_MILLIS = 500;

    /** A thread that waits in a caller's stream, or to open a named pipe, does not notice an interrupt. */
    private static final long ABANDON_MILLIS = 2000;

    /** A piece of work that is repeated. */
    public interface Step {
        /** Does one piece on the given worker, and returns false if none was left. */
        boolean run(int worker);
    }

    /** One of a known number of pieces. */
    public interface Task {
        void run(int worker, int index);
    }

    private int running;
    private volatile @Nullable Throwable failure;

    private Workers() {}

    /** Runs the tasks below {@code count}, starting them in order. */
    public static void forEach(int threads, int count, Task task) {
        AtomicInteger next = new AtomicInteger();
        repeat(Math.min(threads, count), worker -> {
            int index = next.getAndIncrement();
            if (index < count) {
                task.run(worker, index);
            }
            return index < count;
        });
    }

    /** Repeats {@code step} on each worker until it returns false there. */
    public static void repeat(int threads, Step step) {
        if (threads > 1) {
            new Workers().run(threads, step);
            return;
        }
        do {
            Failures.checkCancelled();
        } while (step.run(0));
    }

    private void run(int count, Step step) {
        List<Thread> threads = new ArrayList<>();
        boolean cancelled = false;
        try {
            while (threads.size() < count && start(threads, step)) {
                // Each call starts one more.
            }
            if (threads.isEmpty()) {
                repeat(1, step);
            }
            awaitEndOrFailure();
        } catch (InterruptedException e) {
            cancelled = true;
            fail(Failures.cancelled());
        }
        cancelled |= stop(threads);
        if (cancelled) {
            Thread.currentThread().interrupt();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Returns false if the system allows no more threads. Those that it did allow then do all the work. */
    private synchronized boolean start(List<Thread> threads, Step step) {
        int worker = threads.size();
        try {
            threads.add(startThread("totalsort-worker-" + worker, () -> work(worker, step)));
            running++;
            return true;
        } catch (OutOfMemoryError noMoreThreads) {
            return false;
        }
    }

    /** Starts a thread that does not keep the JVM alive. */
    public static Thread startThread(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private void work(int worker, Step step) {
        try {
            boolean more = true;
            while (more && failure == null) {
                more = step.run(worker);
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            synchronized (this) {
                running--;
                notifyAll();
            }
        }
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null
                || (cause instanceof BadRecordException bad
                        && failure instanceof BadRecordException known
                        && bad.precedes(known))) {
            failure = cause;
        }
        notifyAll();
    }

    private synchronized void awaitEndOrFailure() throws InterruptedException {
        while (running > 0 && failure == null) {
            wait();
        }
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(GRACE_MILLIS);
        while (running > 0 && failure instanceof BadRecordException && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    /** Returns whether the calling thread was interrupted meanwhile. */
    private boolean stop(List<Thread> threads) {
        if (failure != null) {
            threads.forEach(Thread::interrupt);
        }
        boolean interrupted = false;
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ABANDON_MILLIS);
        for (Thread thread : threads) {
            while (thread.isAlive() && deadline - System.nanoTime() > 0) {
                try {
                    TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        return interrupted;
    }
}
