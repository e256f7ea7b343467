package org.totalsort.format;

import java.nio.charset.Charset;
import java.util.BitSet;
import org.totalsort.bytes.Buffer;
import org.totalsort.key.Utf8;

/** Finds keys in a copy of each record that is in UTF-8, so that the record keeps its own bytes. */
final class DecodingFinder implements ValueFinder {
    private final Charset charset;
    private final ValueFinder finder;
    private final Buffer decoded = new Buffer();

    DecodingFinder(Charset charset, ValueFinder finder) {
        this.charset = charset;
        this.finder = finder;
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        if (Utf8.isAscii(data, from, to)) {
            finder.find(data, from, to, values);
            return;
        }
        decoded.clear();
        Utf8.append(Utf8.decode(data, from, to, charset), decoded);
        try {
            finder.find(decoded.array(), 0, decoded.length(), values);
        } catch (MalformedException e) {
            throw new MalformedException(String.valueOf(e.getMessage()), from);
        }
    }

    @Override
    public BitSet seenKeys() {
        return finder.seenKeys();
    }
}
