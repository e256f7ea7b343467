package org.totalsort.storage;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** A local file or pipe, as it was when the job began. It holds no descriptor until it is opened. */
record LocalFile(Path path, String name, BasicFileAttributes attributes) implements Source {
    /** A file that memory could hold is likely to be in the system's cache once it has been read. */
    private static final int CACHED_SEEK_BYTES = 8 << 10;

    private static final int DISK_SEEK_BYTES = 128 << 10;

    @Override
    public long size() {
        return attributes.isRegularFile() ? attributes.size() : STREAM;
    }

    @Override
    public SourceReader open() {
        return new SourceReader(name, new ChannelInput(channel(), true));
    }

    @Override
    public PositionalReader openPositional() {
        FileChannel channel = channel();
        return new PositionalReader(name, accessTo(channel), channel);
    }

    static PositionalReader.Access accessTo(FileChannel channel) {
        return (position, target, at, length) ->
                channel.read(ByteBuffer.wrap(target, at, Math.min(length, SourceReader.MOST_BYTES_PER_READ)), position);
    }

    private FileChannel channel() {
        try {
            return FileChannel.open(path);
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    @Override
    public int seekBytes() {
        return seekBytesOf(size());
    }

    static int seekBytesOf(long size) {
        return size <= Runtime.getRuntime().maxMemory() / 2 ? CACHED_SEEK_BYTES : DISK_SEEK_BYTES;
    }

    @Override
    public URI uri() {
        return path.toUri();
    }

    @Override
    public void checkUnchanged() {
        if (!attributes.isRegularFile()) {
            return;
        }
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (now.size() != attributes.size()
                    || !now.lastModifiedTime().equals(attributes.lastModifiedTime())
                    || !Objects.equals(now.fileKey(), attributes.fileKey())) {
                throw Source.changed(name);
            }
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }
}
