package org.totalsort.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.totalsort.model.Place;

/** A regular file that someone else has opened, as {@code < file} does, from where they left off to its end. */
record OpenFile(String name, FileChannel channel, long start, long size) implements Source {
    /** A smaller file gains nothing by being read by position, and may be one that lies about its size. */
    private static final int LEAST_BYTES = 64 << 10;

    /** A file where the channel is one, and otherwise a stream. Either way the channel ends up at its end, and open. */
    static Source of(Place.Reading input) {
        try {
            if (input.channel() instanceof FileChannel file && file.size() - file.position() >= LEAST_BYTES) {
                OpenFile rest = new OpenFile(input.name(), file, file.position(), file.size() - file.position());
                file.position(rest.start + rest.size);
                return rest;
            }
        } catch (IOException cannotSeek) {
            // It is a pipe or a terminal.
        }
        return Source.ofStream(input.name(), () -> new ChannelInput(input.channel(), false));
    }

    @Override
    public SourceReader open() {
        return openPositional().stream(size);
    }

    @Override
    public PositionalReader openPositional() {
        return new PositionalReader(name, LocalFile.accessTo(channel), () -> {}).from(start);
    }

    @Override
    public int seekBytes() {
        return LocalFile.seekBytesOf(size);
    }

    @Override
    public void checkUnchanged() {
        try {
            if (channel.size() != start + size) {
                throw Source.changed(name);
            }
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }
}
