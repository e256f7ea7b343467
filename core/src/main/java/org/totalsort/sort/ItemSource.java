package org.totalsort.sort;

import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.read.Origin;

/**
 * Items that any number of workers take turns to read.
 *
 * <p>Each batch has a <em>place</em>, and input order is the order of places. A place is a lane, then a round, then the
 * numbers of a chunk and of a batch in it. Lanes are series of inputs that are read side by side, which is the only way
 * to decompress them on several cores.
 */
interface ItemSource {
    int LANE_SHIFT = 59;

    /** Added to the places of a source that goes on where another has ended. */
    long SECOND_ROUND = 1L << 58;

    int CHUNK_SHIFT = 22;

    /** Takes batches of items. */
    interface Receiver {
        void accept(Items items, long place, @Nullable Origin origin);
    }

    /** The place of a chunk's first batch. */
    static long placeOf(int lane, long chunk) {
        return (long) lane << LANE_SHIFT | chunk << CHUNK_SHIFT;
    }

    static int laneOf(long place) {
        return (int) (place >>> LANE_SHIFT);
    }

    /** Passes on the next stretch of items, in one batch or several, or returns false if none is left. */
    boolean read(int worker, Receiver receiver);
}
