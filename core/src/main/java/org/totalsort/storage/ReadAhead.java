package org.totalsort.storage;

import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Fetches the blocks that follow the latest read side by side, for readers that take each byte once and about in order. */
final class ReadAhead implements PositionalReader.Access, Closeable {
    private static final class Block {
        final Future<byte[]> content;
        int unread;

        Block(Future<byte[]> content, int length) {
            this.content = content;
            unread = length;
        }
    }

    private final PositionalReader stored;
    private final long size;
    private final int blockBytes;
    private final int ahead;
    private final Background background;
    private final Map<Long, Block> blocks = new HashMap<>();
    private final Queue<byte[]> spare = new ConcurrentLinkedQueue<>();
    private long next;

    ReadAhead(PositionalReader stored, long size, int blockBytes, int ahead) {
        this.stored = stored;
        this.size = size;
        this.blockBytes = blockBytes;
        this.ahead = ahead;
        background = new Background(ahead);
    }

    @Override
    public int read(long position, byte[] target, int at, int length) {
        long index = position / blockBytes;
        Block block = position < size ? reach(index) : null;
        if (block == null) {
            stored.read(position, target, at, length);
            return length;
        }
        int offset = (int) (position % blockBytes);
        int count = Math.min(length, lengthOf(index) - offset);
        byte[] content = Background.await(block.content);
        System.arraycopy(content, offset, target, at, count);
        synchronized (this) {
            block.unread -= count;
            if (block.unread == 0) {
                blocks.remove(index);
                spare.add(content);
            }
        }
        return count;
    }

    private int lengthOf(long index) {
        return (int) Math.min(blockBytes, size - index * blockBytes);
    }

    /** Returns null for a block that has been read already. */
    private synchronized @Nullable Block reach(long index) {
        for (; next < index + ahead && next * blockBytes < size; next++) {
            long fetched = next;
            blocks.put(fetched, new Block(background.start(() -> fetch(fetched)), lengthOf(fetched)));
        }
        return blocks.get(index);
    }

    private byte[] fetch(long index) {
        byte[] content = Objects.requireNonNullElseGet(spare.poll(), () -> new byte[(int) Math.min(blockBytes, size)]);
        stored.read(index * blockBytes, content, 0, lengthOf(index));
        return content;
    }

    @Override
    public void close() {
        try (stored) {
            background.close();
        }
    }
}
