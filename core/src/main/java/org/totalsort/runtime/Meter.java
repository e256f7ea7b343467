package org.totalsort.runtime;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Progress;
import org.totalsort.model.SortException;

/** Times the phases of a job and tells a listener about them, one call at a time. Thread-safe. */
public final class Meter {
    private static final long REPORT_INTERVAL_NANOS = 100_000_000;

    private final Consumer<Progress> listener;
    private final Map<Progress.Phase, Duration> durations = new EnumMap<>(Progress.Phase.class);
    private Progress.@Nullable Phase phase;
    private long began;
    private long reported;
    private long done;
    private long total;

    public Meter(Consumer<Progress> listener) {
        this.listener = listener;
    }

    public synchronized void begin(Progress.Phase next, long totalBytes) {
        end();
        phase = next;
        began = System.nanoTime();
        done = 0;
        total = totalBytes;
        report(next);
    }

    public synchronized void advance(long bytes) {
        advanceTo(done + bytes);
    }

    public synchronized void advanceTo(long bytes) {
        done = bytes;
        if (phase != null && System.nanoTime() - reported > REPORT_INTERVAL_NANOS) {
            report(phase);
        }
    }

    /** Ends the current phase, and returns the time of each. */
    public synchronized Map<Progress.Phase, Duration> end() {
        Progress.Phase ending = phase;
        if (ending != null) {
            report(ending);
            durations.put(ending, durations.getOrDefault(ending, Duration.ZERO).plusNanos(reported - began));
            phase = null;
        }
        return durations;
    }

    private void report(Progress.Phase current) {
        reported = System.nanoTime();
        try {
            listener.accept(new Progress(current, done, total, Duration.ofNanos(reported - began)));
        } catch (RuntimeException e) {
            throw new SortException(SortException.Kind.CANCELLED, "the progress listener threw " + e, e);
        }
    }
}
