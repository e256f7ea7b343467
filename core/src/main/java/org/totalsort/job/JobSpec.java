package org.totalsort.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Codec;
import org.totalsort.model.Format;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Sampling;
import org.totalsort.spi.Resources;

/**
 * A sort, as any engine receives it. It cannot be made of options that contradict each other.
 *
 * @param inputs what to read, in order
 * @param output the file or, with parts, the directory
 * @param order the records and their order
 * @param mode what is done beyond sorting
 * @param parts how to divide the output
 * @param codec the output's compression
 * @param resources what the job may use of this machine
 */
public record JobSpec(
        List<Place> inputs, Place output, Order order, Mode mode, Parts parts, Codec codec, Resources resources) {
    public JobSpec {
        JobRules.check(output, order, mode, parts);
        JobRules.checkFiles(output, order, mode, parts, codec);
    }

    public JobSpec withOutput(Place other) {
        return new JobSpec(inputs, other, order, mode, parts, codec, resources);
    }

    /** All that follows a part's number. Other programs choose their reader by it. */
    public String partSuffix() {
        Format format = order.format();
        String own = format instanceof Format.Table table
                ? (table.csv() ? ".csv" : ".tsv")
                : (format instanceof Format.JsonLines && !mode.counts ? ".jsonl" : "");
        return Objects.requireNonNullElse(parts.suffix, own) + codec.suffix();
    }

    /** Whether a key may span parts. With one record of each key there is nothing to spread. */
    public boolean spreads() {
        return parts.spread && order.ties() != Order.Ties.UNIQUE;
    }

    /** All that the job reads and writes. */
    public List<Place> places() {
        List<Place> places = new ArrayList<>(inputs);
        places.add(output);
        return places;
    }
    /**
     * What is done beyond sorting.
     *
     * @param merges whether the inputs are sorted already
     * @param counts whether equal records are written once, after their count
     * @param rejects where records go that would stop the job, or null
     * @param limit how many records of the result are kept
     * @param indexes whether each output file gets a tabix index
     */
    public record Mode(
            boolean merges, boolean counts, @Nullable Place rejects, long limit, boolean indexes) {
        public static final long NO_LIMIT = Long.MAX_VALUE;
        public static final Mode SORT = new Mode(false, false, null, NO_LIMIT, false);

        public boolean isLimited() {
            return limit != NO_LIMIT;
        }
    }

    /**
     * How the output is divided.
     *
     * @param wanted whether the output is a directory of parts
     * @param count the number of parts, or 0 if the partition file or the engine decides
     * @param sampling how split points are sampled
     * @param file split points that are given instead
     * @param spread whether a key may span parts
     * @param suffix what follows a part's number, or null for the format's own suffix
     */
    public record Parts(
            boolean wanted,
            int count,
            Sampling sampling,
            @Nullable Place file,
            boolean spread,
            @Nullable String suffix) {
        public static final Parts NONE = new Parts(false, 0, Sampling.DEFAULT, null, false, null);
        /** A part of this size takes a reducer seconds, and a later reader too. */
        private static final long USUAL_BYTES = 256 << 20;

        /** Each reducer fetches from each map, so beyond this many parts their number grows only as the root of the input. */
        private static final int MOST_USUAL_PARTS = 64;

        /** The number of parts for input of this size, which may be unknown. */
        public int countForSize(long bytes) {
            long usual = Math.max(bytes - 1, 0) / USUAL_BYTES + 1;
            long fewer = (long) Math.sqrt((double) usual * MOST_USUAL_PARTS);
            return count > 0 ? count : (int) Math.min(Math.min(usual, fewer), Limits.PARTS);
        }

        /** The number of parts for {@code points} given split points. Further parts stay empty. */
        public int countFor(int points, String fileName) {
            JobRules.require(
                    count == 0 || count > points,
                    "the partition file " + fileName + " makes " + (points + 1) + " parts, but --parts is " + count);
            return Math.max(count, points + 1);
        }
    }
}
