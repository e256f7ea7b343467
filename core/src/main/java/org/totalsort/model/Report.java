package org.totalsort.model;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a finished job did. Headers count neither as records nor as bytes.
 *
 * @param recordsIn the records read
 * @param recordsOut the records written, which are fewer only where some were rejected, dropped or counted
 * @param recordsRejected the records that were set aside
 * @param bytesIn the bytes of the records read, with their terminators and after decompression
 * @param bytesSpilled the bytes written to temporary files
 * @param order the order, with the types that were inferred
 * @param phases the time spent in each phase
 * @param manifest the parts, or null for a single output
 */
public record Report(
        long recordsIn,
        long recordsOut,
        long recordsRejected,
        long bytesIn,
        long bytesSpilled,
        Order order,
        Map<Progress.Phase, Duration> phases,
        @Nullable Manifest manifest) {
    /** Copies the phases, in their order. */
    public Report {
        phases = Collections.unmodifiableMap(new TreeMap<>(phases));
    }
}
