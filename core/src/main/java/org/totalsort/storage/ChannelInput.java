package org.totalsort.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;

/** A channel as a stream. The JDK's own adapter seeks to answer {@code available}, which fails on a pipe. */
public final class ChannelInput extends BlockInput {
    private final ReadableByteChannel channel;

    private final boolean owned;

    /** A channel that is not {@code owned} stays open. */
    public ChannelInput(ReadableByteChannel channel, boolean owned) {
        this.owned = owned;
        this.channel = channel;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        try {
            return channel.read(ByteBuffer.wrap(target, at, length));
        } catch (RuntimeException e) {
            throw Failures.ofCallersStream(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (owned) {
            channel.close();
        }
    }
}
