package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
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
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyDialect;
import org.apache.commons.compress.compressors.xz.XZUtils;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/**
 * The kinds of compression that can be read, each with its signature, its suffixes and its library. Most allow a file to
 * be several members one after another, and are read to the end of the last.
 */
public enum Compression {
    GZIP(".gz", ".bgz", ".gzip", ".bgzf"),
    ZSTD(".zst", ".zstd"),
    BZIP2(".bz2", ".bzip2"),
    XZ(".xz"),
    ZIP(".zip"),
    /** The Unix {@code compress} command. Its suffix is too common as the end of other names. */
    LZW,
    LZ4_FRAMES(".lz4"),
    SNAPPY_FRAMES(".snappy", ".sz"),
    /** Hadoop's default codec. */
    ZLIB(".deflate"),
    HADOOP_SNAPPY(".snappy"),
    HADOOP_LZ4(".lz4");

    private static final int BUFFER_BYTES = 64 << 10;

    private static final int ZSTD_SKIPPABLE_FRAME = 0x184d2a50;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> suffixes;

    Compression(String... suffixes) {
        this.suffixes = List.of(suffixes);
    }

    /** The suffix of any kind that a name ends in, in either letter case, or nothing. */
    public static String suffixOf(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (Compression kind : values()) {
            for (String suffix : kind.suffixes) {
                if (lower.endsWith(suffix)) {
                    return suffix;
                }
            }
        }
        return "";
    }

    /** A name without its {@link #suffixOf suffix}. */
    public static String withoutSuffix(String name) {
        return name.substring(0, name.length() - suffixOf(name).length());
    }

    /** The kind that a name stands for. Where two share a suffix, the head decides. */
    static @Nullable Compression ofName(String name, Buffer head) {
        String suffix = suffixOf(name);
        return switch (suffix) {
            case "" -> null;
            case ".lz4" -> LZ4_FRAMES.starts(head) ? LZ4_FRAMES : HADOOP_LZ4;
            case ".snappy" -> SNAPPY_FRAMES.starts(head) ? SNAPPY_FRAMES : HADOOP_SNAPPY;
            default ->
                Arrays.stream(values())
                        .filter(kind -> kind.suffixes.contains(suffix))
                        .findFirst()
                        .orElseThrow();
        };
    }

    /** The kind whose signature the head starts with. */
    static @Nullable Compression ofContent(Buffer head) {
        // The libraries are loaded only for a first byte that one of them knows.
        if (head.length() == 0
                || "\u001f(Bx\u00fd\u00ff\u0004\0PQRSTUVWXYZ[\\]^_".indexOf(head.array()[0] & 0xff) < 0) {
            return null;
        }
        for (Compression kind : values()) {
            if (kind.starts(head)) {
                return kind;
            }
        }
        return null;
    }

    private boolean starts(Buffer head) {
        byte[] bytes = head.array();
        int length = head.length();
        return switch (this) {
            case GZIP -> GzipCompressorInputStream.matches(bytes, length) && bytes[2] == Deflater.DEFLATED;
            case ZSTD -> ZstdUtils.matches(bytes, length);
            // Text can start with "BZh" too, but not with the mark of a block or of the end after that.
            case BZIP2 ->
                BZip2CompressorInputStream.matches(bytes, length)
                        && Set.of("1AY&SY", "\u0017rE8P\u0090").contains(new String(bytes, 4, 6, ISO_8859_1));
            case XZ -> XZUtils.matches(bytes, length);
            case ZIP -> ZipArchiveInputStream.matches(bytes, length) && bytes[2] < ' ';
            case LZW -> ZCompressorInputStream.matches(bytes, length);
            case LZ4_FRAMES -> FramedLZ4CompressorInputStream.matches(bytes, length);
            case SNAPPY_FRAMES -> FramedSnappyCompressorInputStream.matches(bytes, length);
            case ZLIB -> DeflateCompressorInputStream.matches(bytes, length) && inflates(head);
            case HADOOP_SNAPPY -> HadoopBlocks.starts(head, HadoopBlocks::openSnappy);
            case HADOOP_LZ4 -> HadoopBlocks.starts(head, BlockLZ4CompressorInputStream::new);
        };
    }

    /** A signature of two bytes, such as "x^", proves too little. */
    private static boolean inflates(Buffer head) {
        try (InputStream plain = new InflaterInputStream(new ByteArrayInputStream(head.array(), 0, head.length()))) {
            plain.transferTo(OutputStream.nullOutputStream());
            return true;
        } catch (IOException e) {
            return e instanceof EOFException && head.length() >= Content.HEAD_BYTES;
        }
    }

    /** About how much memory it takes to read a file that starts like this. */
    long decoderBytes(Buffer head) {
        return switch (this) {
            case XZ -> xzBytes(head);
            case ZSTD -> zstdWindow(head) + (512 << 10);
            case BZIP2 -> 5 << 20;
            default -> 512 << 10;
        };
    }

    private static long xzBytes(Buffer head) {
        try (InputStream plain = new XZInputStream(new ByteArrayInputStream(head.array(), 0, head.length()), 0)) {
            return Math.max(plain.read(), 0);
        } catch (IOException e) {
            // Any other fault is reported when the file is read.
            return e instanceof MemoryLimitException limit ? 1024L * limit.getMemoryNeeded() : 0;
        }
    }

    /** A file may start with a frame that is to be skipped, and then the usual window is assumed. */
    private static long zstdWindow(Buffer head) {
        ZstdFrame frame = ZstdFrame.at(head.array(), 0);
        return frame == null ? 8 << 20 : frame.windowBytes();
    }

    public InputStream decompress(InputStream compressed) throws IOException {
        InputStream buffered = new BufferedInputStream(compressed, BUFFER_BYTES);
        return switch (this) {
            case GZIP -> new GzipMembers(buffered);
            case ZSTD -> new ZstdInputStreamNoFinalizer(withClosingFrame(buffered)).setLongMax(31);
            case BZIP2 -> new BZip2CompressorInputStream(buffered, true);
            // Without the cache, each block would leave a dictionary of up to 64 MiB as garbage.
            case XZ -> new XZInputStream(buffered, BasicArrayCache.getInstance());
            case ZIP -> new ZipEntryInput(buffered);
            case LZW -> new ZCompressorInputStream(buffered);
            case LZ4_FRAMES -> new FramedLZ4CompressorInputStream(buffered, true);
            case SNAPPY_FRAMES ->
                new FramedSnappyCompressorInputStream(buffered, 64 << 10, FramedSnappyDialect.STANDARD);
            case ZLIB -> new ZlibMembers(buffered);
            case HADOOP_SNAPPY -> new HadoopBlocks(buffered, HadoopBlocks::openSnappy);
            case HADOOP_LZ4 -> new HadoopBlocks(buffered, BlockLZ4CompressorInputStream::new);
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
}
