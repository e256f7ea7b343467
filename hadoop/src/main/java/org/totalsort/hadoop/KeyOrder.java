package org.totalsort.hadoop;

import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The order of a job's map output keys, in which the keys of one reduce group can be made to count as equal. */
final class KeyOrder<K> {
    private final RawComparator<K> sorting;
    private final @Nullable RawComparator<K> grouping;
    private final boolean byBytes;

    KeyOrder(JobConf job, boolean byGroups) {
        sorting = cast(job.getOutputKeyComparator());
        boolean grouped = byGroups && job.get("mapreduce.job.output.group.comparator.class") != null;
        grouping = grouped ? cast(job.getOutputValueGroupingComparator()) : null;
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
    int compare(K left, K right) {
        return grouping != null && grouping.compare(left, right) == 0 ? 0 : sorting.compare(left, right);
    }

    /** The order of the shuffle, between serialized keys. */
    int sortSerialized(byte[] left, byte[] right) {
        return sorting.compare(left, 0, left.length, right, 0, right.length);
    }

    boolean areGrouped(byte[] left, byte[] right) {
        return (grouping == null ? sorting : grouping).compare(left, 0, left.length, right, 0, right.length) == 0;
    }
}
