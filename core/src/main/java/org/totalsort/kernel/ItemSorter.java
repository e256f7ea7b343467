package org.totalsort.kernel;

import java.util.Arrays;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;

/**
 * Sorts a batch of items by most-significant-digit radix over {@linkplain Words#keyWord key words}.
 *
 * <p>Each range is sorted by one word of its items; runs that tie on it are then sorted by the next word. The sort is
 * stable and moves no item. It keeps 32 bytes an item between calls, and its stack is on the heap, so that no key is too
 * long. Not thread-safe.
 */
public final class ItemSorter {
    private final WordSorter wordSorter = new WordSorter();
    private Pairs pairs = new Pairs(0);
    private long[] words = pairs.words();
    private int[] order = pairs.values();

    /** Ranges still to sort, each as its start, its end and the number of bytes its items are known to share. */
    private int[] pending = new int[96];

    private int pendingSize;
    private byte[] data = new byte[0];
    private int[] starts = order;
    private int[] ends = order;

    /** Returns the items' indexes in output order, in an array that the next call reuses. */
    public int[] sort(Items items, Extent extent) {
        return sort(items, extent, new int[] {items.count()}, new int[1]);
    }

    /**
     * Like {@link #sort(Items, Extent)}, for items in ranges that already follow one another. The items of each range are
     * known to share a prefix of the given length.
     */
    public int[] sort(Items items, Extent extent, int[] rangeEnds, int[] prefixes) {
        data = items.data();
        starts = items.starts();
        ends = items.ends(extent);
        inputOrder(items.count());
        for (int range = 0, from = 0; range < rangeEnds.length; from = rangeEnds[range++]) {
            int to = rangeEnds[range];
            // Reversing before as well as after keeps equal items in input order.
            if (items.layout().descending()) {
                reverse(from, to);
            }
            long varying = loadWords(from, to, prefixes[range]);
            if (!settleIfOrdered(from, to, prefixes[range])) {
                sortLoaded(from, to, prefixes[range], varying);
            }
            while (pendingSize > 0) {
                pendingSize -= 3;
                sortRange(pending[pendingSize], pending[pendingSize + 1], pending[pendingSize + 2]);
            }
            if (items.layout().descending()) {
                reverse(from, to);
            }
        }
        return order;
    }

    /** Returns whether a range was rising, or falling and has been turned. */
    private boolean settleIfOrdered(int from, int to, int prefix) {
        int direction = to - from > 1 && compareAt(from, to - 1, prefix) > 0 ? -1 : 1;
        boolean anyTie = false;
        for (int place = from + 1; place < to; place++) {
            int comparison = direction * compareAt(place - 1, place, prefix);
            if (comparison > 0) {
                return false;
            }
            anyTie |= comparison == 0;
        }
        if (direction < 0) {
            reverse(from, to);
        }
        // Equal items have been turned with the rest, and are turned back.
        for (int first = from, end = from; direction < 0 && anyTie && first < to; first = end) {
            do {
                end++;
            } while (end < to && compareAt(first, end, prefix) == 0);
            reverse(first, end);
        }
        return true;
    }

    /** Their words must be loaded at {@code depth}. */
    private int compareAt(int place, int otherPlace, int depth) {
        if (!Words.tieAndContinue(words[place], words[otherPlace])) {
            return Long.signum(words[place] - words[otherPlace]);
        }
        int one = order[place];
        int other = order[otherPlace];
        return Words.compare(data, starts[one] + depth, ends[one], data, starts[other] + depth, ends[other]);
    }

    /**
     * Keeps, in the result of the last {@link #sort}, only the first of each run of equal items or each group, and returns how many are
     * left. Equal items have loaded the same words all along, so most neighbours need no comparison.
     */
    public int dropDuplicates(Items items) {
        Extent identity = items.layout().identity();
        int kept = Math.min(items.count(), 1);
        for (int i = 1; i < items.count(); i++) {
            if ((words[i] != words[i - 1] && identity == Extent.KEY_AND_TIEBREAK)
                    || items.compare(order[kept - 1], items, order[i], identity) != 0) {
                order[kept++] = order[i];
            }
        }
        return kept;
    }

    /** Returns the indexes below {@code count} in rising order, in the same array as {@link #sort}. */
    public int[] inputOrder(int count) {
        reserve(count);
        for (int i = 0; i < count; i++) {
            order[i] = i;
        }
        return order;
    }

    /** Returns one index {@code count} times, in the same array as {@link #sort}. */
    public int[] repeat(int item, int count) {
        reserve(count);
        Arrays.fill(order, 0, count, item);
        return order;
    }

    private void reserve(int count) {
        if (order.length < count) {
            pairs = new Pairs(count + count / 4);
            words = pairs.words();
            order = pairs.values();
        }
    }

    private void sortRange(int from, int to, int depth) {
        sortLoaded(from, to, depth, loadWords(from, to, depth));
    }

    private void sortLoaded(int from, int to, int depth, long varying) {
        if (varying != 0) {
            wordSorter.sort(pairs, from, to, varying);
            pushTies(from, to, depth + Words.KEY_WORD_BYTES);
        } else if (Words.continues(words[from])) {
            push(from, to, sharedPrefix(from, to, depth + Words.KEY_WORD_BYTES));
        }
    }

    /** Returns the bits in which the words differ. */
    private long loadWords(int from, int to, int depth) {
        long any = 0;
        long all = -1;
        for (int i = from; i < to; i++) {
            int item = order[i];
            long word = Words.keyWord(data, starts[item] + depth, ends[item]);
            words[i] = word;
            any |= word;
            all &= word;
        }
        return any ^ all;
    }

    /** Skips a long shared prefix in one pass, where loading words would take a pass for each seven bytes. */
    private int sharedPrefix(int from, int to, int depth) {
        int first = starts[order[from]] + depth;
        int shared = ends[order[from]] - first;
        for (int i = to - 1; i > from && shared > 0; i--) {
            int at = starts[order[i]] + depth;
            shared = Words.commonPrefix(data, first, data, at, Math.min(shared, ends[order[i]] - at));
        }
        return depth + shared;
    }

    private void pushTies(int from, int to, int depth) {
        for (int start = nextTie(from, to); start < to; ) {
            int end = start + 2;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            breakTie(start, end, depth);
            start = nextTie(end, to);
        }
    }

    /** The first of two equal words whose keys go on, or {@code to}. */
    private int nextTie(int from, int to) {
        for (int i = from; i < to - 1; i++) {
            if (Words.tieAndContinue(words[i], words[i + 1])) {
                return i;
            }
        }
        return to;
    }

    private void breakTie(int from, int to, int depth) {

        if (to - from > 2) {
            push(from, to, depth);
            return;
        }
        int first = order[from];
        int second = order[from + 1];
        if (Words.compare(data, starts[first] + depth, ends[first], data, starts[second] + depth, ends[second]) > 0) {
            order[from] = second;
            order[from + 1] = first;
        }
    }

    private void push(int from, int to, int depth) {
        if (pendingSize == pending.length) {
            pending = Arrays.copyOf(pending, pendingSize * 2);
        }
        pending[pendingSize++] = from;
        pending[pendingSize++] = to;
        pending[pendingSize++] = depth;
    }

    private void reverse(int from, int to) {
        for (int low = from, high = to - 1; low < high; low++, high--) {
            int item = order[low];
            order[low] = order[high];
            order[high] = item;
            long word = words[low];
            words[low] = words[high];
            words[high] = word;
        }
    }
}
