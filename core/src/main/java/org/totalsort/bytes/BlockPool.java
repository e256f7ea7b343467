package org.totalsort.bytes;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/**
 * The memory that holds routed items. It is taken from the heap only as needed, in slabs large enough that a collector
 * never copies them, and then reused in small blocks. Thread-safe.
 *
 * <p>The budget is advisory: callers stop storing once it is used up, and each may be one batch past it.
 */
public final class BlockPool {
    private static final int BLOCK_SHIFT = 14;
    private static final int BLOCK_BYTES = 1 << BLOCK_SHIFT;

    /** One block short of 8 MiB, so that a slab and its array header fill whole regions of the G1 collector. */
    private static final int MAX_SLAB_BLOCKS = 511;

    private record Block(byte[] slab, int offset) {}

    private final long wholeBudget;
    private volatile long budget;
    private final Deque<Block> free = new ArrayDeque<>();
    private long allocated;
    private volatile long used;

    public BlockPool(long budget) {
        this.budget = budget;
        wholeBudget = budget;
    }

    /** Leaves some of the budget to compressors, though never more than three quarters of it. */
    public synchronized void setAside(long bytes) {
        budget = Math.max(budget - bytes, wholeBudget / 4);
    }

    public long budget() {
        return budget;
    }

    public long used() {
        return used;
    }

    /** What has been taken from the heap, in use or not. */
    public synchronized long allocated() {
        return allocated;
    }

    /** Takes room for this many bytes. */
    public Lease lease(int bytes) {
        Block[] blocks = new Block[(bytes + BLOCK_BYTES - 1) >>> BLOCK_SHIFT];
        for (int taken = take(blocks, 0); taken < blocks.length; taken = take(blocks, taken)) {
            // Outside the lock, because touching fresh memory is the slowest step of a sort.
            addSlab(new byte[nextSlabBlocks(blocks.length - taken) << BLOCK_SHIFT]);
        }

        return new Lease(blocks);
    }

    private synchronized int take(Block[] blocks, int from) {
        int taken = from;
        while (taken < blocks.length && !free.isEmpty()) {
            blocks[taken++] = free.removeFirst();
        }
        used += (long) (taken - from) << BLOCK_SHIFT;
        return taken;
    }

    private synchronized int nextSlabBlocks(int needed) {
        long affordable = Math.min(allocated, budget - allocated) >> BLOCK_SHIFT;
        int blocks = (int) Math.min(Math.max(needed, affordable), MAX_SLAB_BLOCKS);
        allocated += (long) blocks << BLOCK_SHIFT;
        return blocks;
    }

    private synchronized void addSlab(byte[] slab) {
        for (int offset = 0; offset < slab.length; offset += BLOCK_BYTES) {
            free.addLast(new Block(slab, offset));
        }
    }

    private synchronized void giveBack(Block[] blocks) {
        Collections.addAll(free, blocks);
        used -= (long) blocks.length << BLOCK_SHIFT;
    }

    /** Bytes held in the pool until they are released. */
    public final class Lease {
        private Block[] blocks;

        private Lease(Block[] blocks) {
            this.blocks = blocks;
        }

        /** The int at a position that is a multiple of four. */
        public int intAt(int position) {
            Block block = blocks[position >>> BLOCK_SHIFT];
            return Words.loadInt(block.slab, block.offset + (position & (BLOCK_BYTES - 1)));
        }

        public void write(int position, byte[] source, int from, int to) {
            for (int at = from, place = position; at < to; ) {
                Block block = blocks[place >>> BLOCK_SHIFT];
                int inBlock = place & (BLOCK_BYTES - 1);
                int length = Math.min(to - at, BLOCK_BYTES - inBlock);
                System.arraycopy(source, at, block.slab, block.offset + inBlock, length);
                at += length;
                place += length;
            }
        }

        public void appendTo(Buffer target, int from, int to) {
            target.reserve(to - from);
            for (int at = from; at < to; ) {
                Block block = blocks[at >>> BLOCK_SHIFT];
                int inBlock = at & (BLOCK_BYTES - 1);
                int length = Math.min(to - at, BLOCK_BYTES - inBlock);
                target.write(block.slab, block.offset + inBlock, length);
                at += length;
            }
        }

        public void release() {
            giveBack(blocks);
            blocks = new Block[0];
        }
    }
}
