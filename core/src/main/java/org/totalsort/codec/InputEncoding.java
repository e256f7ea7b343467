package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ReaderInputStream;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/**
 * How a file's bytes become its content.
 *
 * @param layers the compressions to undo, the outermost first
 * @param charset what the text is turned into UTF-8 from; UTF-8 itself stands for any bytes
 * @param decoderBytes about how much memory that takes
 */
public record InputEncoding(List<Compression> layers, Charset charset, long decoderBytes) {
    public static final InputEncoding PLAIN = new InputEncoding(List.of(), UTF_8, 0);

    /** Whether the content is the file's own bytes, so that it can be read by position. */
    public boolean isPlain() {
        return layers.isEmpty() && charset.equals(UTF_8);
    }

    /** The content of a file, from its start. */
    public SourceReader open(Source file) {
        SourceReader reader = file.open();
        for (Compression layer : layers) {
            reader = decompress(layer, reader, file.name());
        }
        return charset.equals(UTF_8) ? reader : toUtf8(reader, charset, file.name());
    }

    static SourceReader decompress(Compression layer, SourceReader compressed, String name) {
        return wrap(compressed, name, () -> layer.decompress(compressed));
    }

    static SourceReader toUtf8(SourceReader wide, Charset charset, String name) {
        return wrap(
                wide,
                name,
                () -> ReaderInputStream.builder()
                        .setReader(new InputStreamReader(wide, charset.newDecoder()))
                        .setCharset(UTF_8)
                        .get());
    }

    private static SourceReader wrap(SourceReader inner, String name, IOSupplier<InputStream> outer) {
        try {
            return new SourceReader(name, outer.get());
        } catch (IOException e) {
            inner.close();
            throw Failures.reading(name, e);
        } catch (IllegalArgumentException e) {
            // That is how some of the libraries refuse a header.
            inner.close();
            throw Failures.reading(name, new IOException(e.getMessage(), e));
        } catch (RuntimeException e) {
            inner.close();
            throw e;
        }
    }
}
