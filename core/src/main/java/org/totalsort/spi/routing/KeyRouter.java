package org.totalsort.spi.routing;

import java.util.Arrays;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.partition.Trie;

/** Finds the part of a key among split points that are byte strings. A key that equals a point goes right. Thread-safe. */
public final class KeyRouter {
    private static final int HEADS = 1 << 16;
    private static final int UNDECIDED = -1;

    private final Trie trie;

    /** The part that a key's first two bytes settle, as they do for most keys that are evenly spread. */
    private final int[] partsByHead = new int[HEADS];

    /** The points rise strictly, as unsigned bytes. */
    public KeyRouter(List<byte[]> points) {
        Buffer bytes = new Buffer();
        int[] starts = new int[points.size()];
        int[] ends = new int[points.size()];
        for (int i = 0; i < points.size(); i++) {
            starts[i] = bytes.length();
            bytes.write(points.get(i));
            ends[i] = bytes.length();
        }
        trie = new Trie(bytes.array(), starts, ends, points.size());
        Arrays.setAll(partsByHead, head -> search(new byte[] {(byte) (head >>> 8), (byte) head}, 2));
        for (byte[] point : points) {
            if (point.length >= 2) {
                partsByHead[headOf(point)] = UNDECIDED;
            }
        }
    }

    /** The part of the first {@code length} bytes of {@code key}. */
    public int partOf(byte[] key, int length) {
        int settled = length < 2 ? UNDECIDED : partsByHead[headOf(key)];
        return settled != UNDECIDED ? settled : search(key, length);
    }

    private static int headOf(byte[] key) {
        return (key[0] & 0xff) << 8 | (key[1] & 0xff);
    }

    private int search(byte[] key, int length) {
        return (trie.bucketOf(key, 0, length) + 1) >>> 1;
    }
}
