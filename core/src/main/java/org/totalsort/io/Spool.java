package org.totalsort.io;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.totalsort.bytes.Buffer;

/** Bytes written once into {@link SpillFile}s, a block to each in turn, and then read like a file. */
public final class Spool extends OutputStream implements Source {
    /** Small, because a sample reads a whole block for each record that it wants. */
    private static final int BLOCK_BYTES = 32 << 10;

    private final String name;
    private final List<SpillFile> files;
    private final TempSpace space;
    private final List<SpillFile.Block> blocks = new ArrayList<>();
    private final Buffer tail = new Buffer();
    private final Buffer scratch = new Buffer();
    private long size;

    public Spool(String name, List<SpillFile> files, TempSpace space) {
        this.name = name;
        this.files = files;
        this.space = space;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        for (int at = from; at < from + length; ) {
            int count = Math.min(from + length - at, BLOCK_BYTES - tail.length());
            tail.write(bytes, at, count);
            at += count;
            if (tail.length() == BLOCK_BYTES) {
                blocks.add(fileOf(blocks.size()).append(tail, scratch));
                space.countWritten(blocks.get(blocks.size() - 1).storedBytes());
                tail.clear();
            }
        }
        size += length;
    }

    private SpillFile fileOf(int block) {
        return files.get(block % files.size());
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
        Reader reader = new Reader();
        return new SourceReader(name, reader, position -> reader.position = position);
    }

    private final class Reader extends InputStream {
        private final Buffer block = new Buffer();
        private final Buffer stored = new Buffer();
        private int loaded = -1;
        private long position;

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] target, int at, int length) {
            if (position >= size) {
                return -1;
            }
            int index = (int) (position / BLOCK_BYTES);
            if (index != loaded && index < blocks.size()) {
                block.clear();
                fileOf(index).read(blocks.get(index), block, stored);
                loaded = index;
            }
            Buffer content = index < blocks.size() ? block : tail;
            int offset = (int) (position % BLOCK_BYTES);
            int count = Math.min(length, content.length() - offset);
            System.arraycopy(content.array(), offset, target, at, count);
            position += count;
            return count;
        }
    }
}
