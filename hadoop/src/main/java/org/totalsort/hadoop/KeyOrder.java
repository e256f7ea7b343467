package org.totalsort.hadoop;

import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * The order of a job's map output keys, in which the keys of one reduce group can be made to count as equal. It compares
 * serialized keys, as the shuffle does: comparators such as {@code KeyFieldBasedComparator} override nothing else.
 */
final class KeyOrder {
    private final RawComparator<?> sorting;
    private final @Nullable RawComparator<?> grouping;
    private final boolean byBytes;

    KeyOrder(JobConf job, boolean byGroups) {
        sorting = job.getOutputKeyComparator();
        boolean grouped = byGroups && job.get("mapreduce.job.output.group.comparator.class") != null;
        grouping = grouped ? job.getOutputValueGroupingComparator() : null;
        byBytes = !grouped
                && BinaryComparable.class.isAssignableFrom(job.getMapOutputKeyClass())
                && (sorting.getClass() == Text.Comparator.class
                        || sorting.getClass() == BytesWritable.Comparator.class);
    }

    /** Hadoop gives a job's key class only at run time. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T cast(Object value) {
        return (T) value;
    }

    /** Whether keys are byte strings in their natural order. */
    boolean isByBytes() {
        return byBytes;
    }

    /** A grouping comparator need only tell equal from unequal, so the direction always comes from sorting. */
    int compare(byte[] left, byte[] right) {
        return grouping != null && areGrouped(left, right) ? 0 : sort(left, right);
    }

    int sort(byte[] left, byte[] right) {
        return sorting.compare(left, 0, left.length, right, 0, right.length);
    }

    boolean areGrouped(byte[] left, byte[] right) {
        return (grouping == null ? sorting : grouping).compare(left, 0, left.length, right, 0, right.length) == 0;
    }
}
