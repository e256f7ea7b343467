package org.totalsort.runtime;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.totalsort.bytes.Buffer;
import org.totalsort.storage.PositionalReader;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/** Bytes written once and then read like a file. Those past a first stretch in memory go to {@link SpillFile}s. */
public final class Spool extends OutputStream implements Source {
    /** Small, because a sample reads a whole block for each record that it wants. */
    private static final int BLOCK_BYTES = 32 << 10;

    private final String name;
    private final int heldBytes;
    private final IntFunction<SpillFile> fileOfBlock;
    private final Buffer held = new Buffer();
    private final List<SpillFile.Block> blocks = new ArrayList<>();
    private final Buffer tail = new Buffer();
    private final Buffer scratch = new Buffer();
    private long size;

    public Spool(String name, int heldBytes, IntFunction<SpillFile> fileOfBlock) {
        this.name = name;
        this.heldBytes = heldBytes;
        this.fileOfBlock = fileOfBlock;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        int kept = Math.min(length, heldBytes - held.length());
        held.write(bytes, from, kept);
        for (int at = from + kept; at < from + length; ) {
            int count = Math.min(from + length - at, BLOCK_BYTES - tail.length());
            tail.write(bytes, at, count);
            at += count;
            if (tail.length() == BLOCK_BYTES) {
                blocks.add(fileOfBlock.apply(blocks.size()).append(tail, scratch));
                tail.clear();
            }
        }
        size += length;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public SourceReader open() {
        return openPositional().stream(size);
    }

    @Override
    public PositionalReader openPositional() {
        return new PositionalReader(name, this::read, () -> {});
    }

    private int read(long position, byte[] target, int at, int length) {
        Buffer content = held;
        int offset = (int) position;
        if (position >= heldBytes) {
            int index = (int) ((position - heldBytes) / BLOCK_BYTES);
            offset = (int) ((position - heldBytes) % BLOCK_BYTES);
            content = index < blocks.size() ? load(index) : tail;
        }
        int count = Math.min(length, content.length() - offset);
        System.arraycopy(content.array(), offset, target, at, count);
        return position < size ? count : -1;
    }

    private Buffer load(int index) {
        Buffer block = new Buffer();
        fileOfBlock.apply(index).read(blocks.get(index), block, new Buffer());
        return block;
    }
}
