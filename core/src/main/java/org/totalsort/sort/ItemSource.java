package org.totalsort.sort;

import org.totalsort.bytes.Items;

/**
 * Items that any number of workers take turns to read.
 *
 * <p>Input order is by lane and then by sequence. Lanes are series of inputs that are read side by side, which is the
 * only way to decompress on several cores.
 */
interface ItemSource {
    /** Takes batches of items. */
    interface Receiver {
        void accept(Items items, int lane, long sequence);
    }

    /** Passes on the next stretch of items, in one batch or several, or returns false if none is left. */
    boolean read(int worker, Receiver receiver);
}
