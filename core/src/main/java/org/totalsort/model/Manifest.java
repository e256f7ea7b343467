package org.totalsort.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a parts directory holds: the content of its {@code _manifest.json}. Records appear as {@link RawText}.
 *
 * @param order the order of the records, with whatever was inferred from the input filled in
 * @param counted whether each record follows its count
 * @param header the header that every part repeats
 * @param parts all parts in order, empty ones too
 * @param longestRecord the size of the longest record
 * @param hotKeys the keys that are large enough to unbalance the parts
 */
public record Manifest(
        Order order, boolean counted, String header, List<Part> parts, int longestRecord, List<HotKey> hotKeys) {
    /** Copies the lists. */
    public Manifest {
        parts = List.copyOf(parts);
        hotKeys = List.copyOf(hotKeys);
    }

    /**
     * One part.
     *
     * @param name its file name
     * @param records the number of its records
     * @param bytes the size of its records, without header or compression
     * @param fileBytes the size of its file
     * @param crc32c the CRC-32C of its file
     * @param first its first record; null if it has none, or one too long to repeat here
     * @param last its last record, likewise
     */
    public record Part(
            String name,
            long records,
            long bytes,
            long fileBytes,
            long crc32c,
            @Nullable String first,
            @Nullable String last) {
        /** Returns the file name of the part of this number, counted from 0. */
        public static String nameOf(int part, String suffix) {
            return "part-r-" + Integer.toString(Limits.PARTS + part).substring(1) + suffix;
        }
    }

    /**
     * A key that many records share.
     *
     * @param key the key, as printable text
     * @param share its share of all bytes, from 0 to 1; the Hadoop engine estimates it from the sample
     */
    public record HotKey(String key, double share) {}

    /** Returns the size of all records. */
    public long bytes() {
        return parts.stream().mapToLong(Part::bytes).sum();
    }

    /** Returns the number of all records. */
    public long records() {
        return parts.stream().mapToLong(Part::records).sum();
    }

    /** Returns the size of the largest part over the mean size: 1 is perfect. */
    public double balance() {
        long largest = parts.stream().mapToLong(Part::bytes).max().orElse(0);
        return largest == 0 ? 1 : (double) largest * parts.size() / bytes();
    }
}
