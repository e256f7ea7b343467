package org.totalsort.hadoop.engine;

import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Manifest;
import org.totalsort.model.Report;
import org.totalsort.runtime.Meter;

/** The counters in real records and bytes. Hadoop's own count what is shuffled, which is blocks. */
enum Count {
    RECORDS_IN,
    BYTES_IN,
    RECORDS_SORTED,
    RECORDS_OUT,
    BYTES_OUT,
    BYTES_SPILLED;

    static final String GROUP = "totalsort";

    /** Which keys, by their place in the order, any JSON record has had. */
    static final String COLUMNS_SEEN = "totalsort columns seen";

    void add(TaskAttemptContext context, long amount) {
        context.getCounter(GROUP, name()).increment(amount);
    }

    long in(Counters counters) {
        return counters.findCounter(GROUP, name()).getValue();
    }

    static Report report(Counters counters, Meter meter, @Nullable Manifest manifest) {
        return new Report(
                RECORDS_IN.in(counters),
                RECORDS_OUT.in(counters),
                BYTES_IN.in(counters),
                BYTES_SPILLED.in(counters),
                meter.end(),
                manifest);
    }
}
