package org.totalsort.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.ExtraField;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Codec;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/**
 * Connects each {@link Codec} to its library. All of them allow a file to be several compressed members one after
 * another, which is how output is compressed on all cores, and why input is read past the end of its first member.
 */
public final class Compression {
    private static final int BUFFER_BYTES = 64 << 10;

    /** Sorted data repeats itself at short distances, so deeper searches cost much and gain little. */
    private static final int DEFLATE_LEVEL = 4;

    /** Leaves room for incompressible data within block gzip's limit of 64 KiB a member. */
    private static final int BGZIP_BLOCK_BYTES = 0xff00;

    private static final int BGZIP_SIZE_OFFSET = 16;

    /** The empty member by which genome tools know that a block gzip file is complete. */
    private static final String BGZIP_END = "1f8b08040000000000ff0600424302001b0003000000000000000000";

    private static final int ZSTD_SKIPPABLE_FRAME = 0x184d2a50;

    private Compression() {}

    public static InputStream decompress(Codec codec, InputStream compressed) throws IOException {
        InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
        return switch (codec) {
            case NONE -> compressed;
            case GZIP, BGZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(buffered)
                        .setDecompressConcatenated(true)
                        .get();
            case ZSTD -> new ZstdInputStreamNoFinalizer(withClosingFrame(buffered)).setLongMax(31);
            case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
            case XZ -> new XZInputStream(buffered);
        };
    }

    /**
     * zstd-jni takes a cut-off frame for the end of the file if that frame began in the same read as the one before. A
     * frame that holds nothing is skipped after a whole file, and is an error in the middle of any frame, since it is
     * longer than a block and none of its bytes can start one.
     */
    private static InputStream withClosingFrame(InputStream compressed) throws IOException {
        compressed.mark(1);
        if (compressed.read() < 0) {
            throw new EOFException();
        }
        compressed.reset();
        byte[] frame = new byte[(128 << 10) + 64];
        Arrays.fill(frame, (byte) 0xff);
        ByteBuffer.wrap(frame)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(ZSTD_SKIPPABLE_FRAME)
                .putInt(frame.length - 8);
        return new SequenceInputStream(compressed, new ByteArrayInputStream(frame));
    }

    /** Appends {@code length} bytes as members that stand alone. */
    public static void compress(Codec codec, byte[] data, int length, Buffer out) {
        int step = codec == Codec.BGZIP ? BGZIP_BLOCK_BYTES : Integer.MAX_VALUE;
        int at = 0;
        do {
            int count = Math.min(step, length - at);
            int start = out.length();
            try (OutputStream member = openMember(codec, count, out)) {
                member.write(data, at, count);
            } catch (IOException e) {
                throw Failures.writing("compressed output", e);
            }
            if (codec == Codec.BGZIP) {
                ByteBuffer.wrap(out.array()).order(ByteOrder.LITTLE_ENDIAN).putShort(start + BGZIP_SIZE_OFFSET, (short)
                        (out.length() - start - 1));
            }
            at += count;
        } while (at < length);
    }

    /** What a file of this codec ends with. */
    public static byte[] trailer(Codec codec) {
        return HexFormat.of().parseHex(codec == Codec.BGZIP ? BGZIP_END : "");
    }

    private static OutputStream openMember(Codec codec, int length, Buffer out) throws IOException {
        return switch (codec) {
            case NONE -> out;
            case GZIP, BGZIP -> {
                GzipParameters parameters = new GzipParameters();
                parameters.setCompressionLevel(DEFLATE_LEVEL);
                parameters.setBufferSize(BUFFER_BYTES);
                if (codec == Codec.BGZIP) {
                    parameters.setExtraField(new ExtraField().addSubField("BC", new byte[2]));
                }
                yield new GzipCompressorOutputStream(out, parameters);
            }
            case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
            case BZIP2 ->
                new BZip2CompressorOutputStream(out, BZip2CompressorOutputStream.chooseBlockSize(Math.max(length, 1)));
            case XZ -> {
                // A dictionary larger than the member would only cost memory.
                LZMA2Options options = new LZMA2Options(3);
                options.setDictSize(Math.max(Math.min(length, 1 << 20), LZMA2Options.DICT_SIZE_MIN));
                yield new XZOutputStream(out, options);
            }
        };
    }
}
