package org.totalsort.stream;

import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.storage.Failures;

/** Carries bytes from one thread to another, each write as one message. A writer that is ahead waits. */
final class Pipe extends OutputStream {
    private static final int MOST_WAITING = 2;

    private final Deque<Buffer> waiting = new ArrayDeque<>();
    private final Deque<Buffer> spent = new ArrayDeque<>();
    private boolean ended;
    private @Nullable Throwable failure;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (length > 0) {
            Buffer message = awaitRoom();
            message.write(bytes, from, length);
            add(message);
        }
    }

    private synchronized Buffer awaitRoom() {
        await(() -> waiting.size() < MOST_WAITING);
        return spent.isEmpty() ? new Buffer() : spent.pop();
    }

    private synchronized void add(Buffer message) {
        waiting.add(message);
        notifyAll();
    }

    /** The next message, or null after the last. The one before it is given back. */
    synchronized @Nullable Buffer take(@Nullable Buffer previous) {
        if (previous != null) {
            previous.clear();
            spent.push(previous);
        }
        await(() -> ended || !waiting.isEmpty());
        notifyAll();
        return waiting.poll();
    }

    /** Says that no more will be written. After a failure, both ends throw it. */
    synchronized void end(@Nullable Throwable cause) {
        ended = true;
        failure = cause;
        notifyAll();
    }

    private void await(BooleanSupplier condition) {
        Failures.checkCancelled();
        try {
            while (failure == null && !condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
