package org.totalsort.engine;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.PackedItems;
import org.totalsort.kernel.ItemSorter;

/** One worker's buffers, which it reuses in every phase. They grow only as far as the job needs. */
final class Workbench {
    final Buffer packed = new Buffer();
    final Buffer scratch = new Buffer();
    final Items items;
    final ItemSorter sorter = new ItemSorter();
    final Router router = new Router();

    Workbench(Layout layout) {
        items = new Items(layout);
    }

    /** Makes {@link #items} all those in {@link #packed}. */
    Items unpackAll() {
        PackedItems.unpack(packed, 0, Integer.MAX_VALUE, items);
        return items;
    }
}
