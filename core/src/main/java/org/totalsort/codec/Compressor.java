package org.totalsort.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.ExtraField;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.Codec;
import org.totalsort.storage.Failures;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Writes each {@link Codec} as members that stand alone, which is how output is compressed on all cores. */
public final class Compressor {
    /** The extra field in which a member of block gzip states its size. */
    static final String BLOCK_SIZE_FIELD = "BC";

    private static final int BUFFER_BYTES = 64 << 10;

    /** Sorted data repeats itself at short distances, so deeper searches cost much and gain little. */
    private static final int DEFLATE_LEVEL = 4;

    /** Leaves room for incompressible data within block gzip's limit of 64 KiB a member. */
    public static final int BGZIP_BLOCK_BYTES = 0xff00;

    /** A lookup decompresses a frame at each step of its search. */
    private static final int ZSTD_FRAME_BYTES = 256 << 10;

    private static final int BGZIP_SIZE_OFFSET = 16;

    /** The empty member by which genome tools know that a block gzip file is complete. */
    private static final String BGZIP_END = "1f8b08040000000000ff0600424302001b0003000000000000000000";

    private Compressor() {}

    /** About how much memory one thread takes to compress. */
    public static long workingBytes(Codec codec) {
        return switch (codec) {
            case NONE -> 0;
            case GZIP, BGZIP -> 1 << 20;
            case ZSTD -> 4 << 20;
            case BZIP2, XZ -> 10 << 20;
        };
    }

    /** Appends {@code length} bytes. No member is empty, since readers take an empty one for the end. */
    public static void compress(Codec codec, byte[] data, int length, Buffer out) {
        int step = isGzip(codec) ? BGZIP_BLOCK_BYTES : codec == Codec.ZSTD ? ZSTD_FRAME_BYTES : length;
        for (int at = 0; at < length; at += step) {
            writeMember(codec, data, at, Math.min(step, length - at), out);
        }
    }

    /** Where each member of the block gzip from {@code start} on begins, counted from there. */
    public static int[] blockStarts(Buffer blocks, int start) {
        return IntStream.iterate(
                        0,
                        at -> start + at < blocks.length(),
                        at -> at + (Words.loadInt(blocks.array(), start + at + BGZIP_SIZE_OFFSET) & 0xffff) + 1)
                .toArray();
    }

    /** What a file ends with. One that is still {@code empty} needs a member to be of its format at all. */
    public static byte[] trailer(Codec codec, boolean empty) {
        if (isGzip(codec)) {
            return HexFormat.of().parseHex(BGZIP_END);
        }
        Buffer member = new Buffer();
        if (empty) {
            writeMember(codec, new byte[0], 0, 0, member);
        }
        return member.toByteArray();
    }

    private static boolean isGzip(Codec codec) {
        return codec == Codec.GZIP || codec == Codec.BGZIP;
    }

    private static void writeMember(Codec codec, byte[] data, int from, int length, Buffer out) {
        int start = out.length();
        if (codec == Codec.ZSTD) {
            writeFrame(data, from, length, out);
            return;
        }
        try (OutputStream member = openMember(codec, length, out)) {
            member.write(data, from, length);
        } catch (IOException e) {
            throw Failures.writing("compressed output", e);
        }
        if (isGzip(codec)) {
            ByteBuffer.wrap(out.array()).order(ByteOrder.LITTLE_ENDIAN).putShort(start + BGZIP_SIZE_OFFSET, (short)
                    (out.length() - start - 1));
        }
    }

    /** In one call, so that the frame states its size, and readers can decompress frames side by side. */
    private static void writeFrame(byte[] data, int from, int length, Buffer out) {
        int bound = (int) Zstd.compressBound(length);
        try (ZstdCompressCtx zstd = new ZstdCompressCtx()) {
            zstd.setChecksum(true);
            out.setLength(
                    out.length() + zstd.compressByteArray(out.reserve(bound), out.length(), bound, data, from, length));
        }
    }

    private static OutputStream openMember(Codec codec, int length, Buffer out) throws IOException {
        return switch (codec) {
            case NONE, ZSTD -> out;
            case GZIP, BGZIP -> {
                GzipParameters parameters = new GzipParameters();
                parameters.setCompressionLevel(DEFLATE_LEVEL);
                parameters.setBufferSize(BUFFER_BYTES);
                parameters.setExtraField(new ExtraField().addSubField(BLOCK_SIZE_FIELD, new byte[2]));
                yield new GzipCompressorOutputStream(out, parameters);
            }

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
