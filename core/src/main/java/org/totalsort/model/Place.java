package org.totalsort.model;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;

/** Where data is read or written. */
public sealed interface Place {
    /** Returns a local file, pipe or directory. */
    static Place of(Path path) {
        return new Local(path);
    }

    /** Returns a path or URI. On the Hadoop engine, a plain path is on the default file system. */
    static Place of(String name) {
        return new Named(name);
    }

    /** Returns an input that is read to its end and left open. */
    static Place of(InputStream stream) {
        return new Reading("-", Channels.newChannel(stream));
    }

    /** Returns an output that is flushed and left open. */
    static Place of(OutputStream stream) {
        return new Writing("the output stream", stream);
    }

    /**
     * A local path.
     *
     * @param path the path
     */
    record Local(Path path) implements Place {}

    /**
     * A path or URI.
     *
     * @param name the path or URI, as {@link RawText}
     */
    record Named(String name) implements Place {}

    /**
     * An open input.
     *
     * @param name what messages call it
     * @param channel the data
     */
    record Reading(String name, ReadableByteChannel channel) implements Place {}

    /**
     * An open output.
     *
     * @param name what messages call it
     * @param stream where the data goes
     */
    record Writing(String name, OutputStream stream) implements Place {}
}
