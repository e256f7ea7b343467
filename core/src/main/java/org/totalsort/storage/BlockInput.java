package org.totalsort.storage;

import java.io.IOException;
import java.io.InputStream;

/** A stream that needs to define only the reading of many bytes. */
public abstract class BlockInput extends InputStream {
    protected BlockInput() {}

    @Override
    public final int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public abstract int read(byte[] target, int at, int length) throws IOException;
}
