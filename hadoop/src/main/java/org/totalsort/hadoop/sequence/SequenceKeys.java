package org.totalsort.hadoop.sequence;

import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/**
 * How SequenceFiles are shuffled. A key class's order is a comparator, not bytes, so here the framework sorts record
 * by record. Each shuffled key is the serialized key and then its place in the input, which makes the sort stable.
 */
final class SequenceKeys {
    static final String DESCENDING = "totalsort.sequence.descending";

    /** The file's number, the split's start, and the record's number in the split. */
    static final int PLACE_BYTES = Integer.BYTES + 2 * Long.BYTES;

    private SequenceKeys() {}

    /** Compares the keys alone. */
    static class ByKey implements RawComparator<BytesWritable>, Configurable {
        private Configuration conf = new Configuration(false);
        private RawComparator<?> keys = new BytesWritable.Comparator();
        private boolean descending;

        @Override
        public final void setConf(Configuration configuration) {
            conf = configuration;
            SequenceHeader header = SequenceHeader.readFrom(conf);
            keys = WritableComparator.get(
                    header.load(header.keyClass(), conf).asSubclass(WritableComparable.class), conf);
            descending = conf.getBoolean(DESCENDING, false);
        }

        @Override
        public final Configuration getConf() {
            return conf;
        }

        @Override
        public final int compare(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            int skip = Integer.BYTES;
            return compareContent(left, leftAt + skip, leftLength - skip, right, rightAt + skip, rightLength - skip);
        }

        @Override
        public final int compare(BytesWritable left, BytesWritable right) {
            return compareContent(left.getBytes(), 0, left.getLength(), right.getBytes(), 0, right.getLength());
        }

        int compareContent(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            int comparison = Integer.signum(
                    keys.compare(left, leftAt, leftLength - PLACE_BYTES, right, rightAt, rightLength - PLACE_BYTES));
            return descending ? -comparison : comparison;
        }
    }

    /** Compares the keys, and then their places. */
    static final class ByKeyAndPlace extends ByKey {
        @Override
        int compareContent(byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength) {
            int comparison = super.compareContent(left, leftAt, leftLength, right, rightAt, rightLength);
            return comparison != 0
                    ? comparison
                    : WritableComparator.compareBytes(
                            left,
                            leftAt + leftLength - PLACE_BYTES,
                            PLACE_BYTES,
                            right,
                            rightAt + rightLength - PLACE_BYTES,
                            PLACE_BYTES);
        }
    }
}
