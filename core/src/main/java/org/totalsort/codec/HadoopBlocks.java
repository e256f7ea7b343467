package org.totalsort.codec;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;

/**
 * Reads what Hadoop's Snappy and LZ4 codecs write: blocks, each of which is its plain size and then one or more
 * compressed pieces, each after its own size.
 */
final class HadoopBlocks extends Members {
    /** Hadoop's default buffer, which bounds a piece. */
    private static final int USUAL_PIECE_BYTES = 256 << 10;

    /** Opens one compressed piece. */
    interface Decoder {
        InputStream open(InputStream piece) throws IOException;
    }

    private final DataInputStream file;
    private final Decoder decoder;
    private @Nullable BoundedInputStream piece;
    private long leftInBlock;

    /** The stream must support marks. */
    HadoopBlocks(InputStream file, Decoder decoder) {
        super(file);
        this.file = new DataInputStream(file);
        this.decoder = decoder;
    }

    /** These files have no signature, so their first piece must prove to be one, as far as the head holds it. */
    static boolean starts(Buffer head, Decoder decoder) {
        int plain = Integer.reverseBytes(Words.loadInt(head.array(), 0));
        int compressed = Integer.reverseBytes(Words.loadInt(head.array(), 4));
        int present = Math.min(compressed, head.length() - 8);
        if (plain <= 0 || plain > USUAL_PIECE_BYTES || present <= 0 || compressed > plain + plain / 6 + 32) {
            return false;
        }
        ByteArrayInputStream piece = new ByteArrayInputStream(head.array(), 8, present);
        try (InputStream decoded = decoder.open(piece)) {
            if (decoded.readNBytes(plain + 1).length == plain && present == compressed) {
                return piece.available() == 0;
            }
        } catch (IOException e) {
            // Expected where the head ends first.
        }
        return present < compressed && head.length() >= Content.HEAD_BYTES && piece.available() == 0;
    }

    static InputStream openSnappy(InputStream piece) throws IOException {
        return new SnappyCompressorInputStream(piece, 64 << 10);
    }

    @Override
    @Nullable
    InputStream nextMember() throws IOException {
        leftInBlock -= piece == null ? 0 : piece.getCount();
        while (leftInBlock == 0) {
            file.mark(1);
            if (file.read() < 0) {
                return null;
            }
            file.reset();
            leftInBlock = file.readInt();
        }
        int size = file.readInt();
        if (leftInBlock < 0 || size <= 0 || size > leftInBlock + leftInBlock / 6 + 32) {
            throw new IOException("it is not in the blocks that Hadoop's codecs write");
        }
        byte[] compressed = file.readNBytes(size);
        if (compressed.length < size) {
            throw new EOFException();
        }
        piece = BoundedInputStream.builder()
                .setInputStream(decoder.open(new ByteArrayInputStream(compressed)))
                .get();
        return piece;
    }
}
