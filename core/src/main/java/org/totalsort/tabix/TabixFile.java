package org.totalsort.tabix;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Compressor;
import org.totalsort.model.Codec;
import org.totalsort.model.Preset;
import org.totalsort.model.RawText;

/**
 * An index as a {@code .tbi} file, or as a {@code .csi} file where positions reach past 2^29. The hts-specs describe both.
 *
 * @param stretches those of the whole file, in order
 * @param header the file's header
 */
public record TabixFile(Preset preset, List<Stretch> stretches, byte[] header) {
    public static final List<String> SUFFIXES = List.of(".tbi", ".csi");

    private static final int TBI_DEPTH = 5;
    private static final int VCF_FORMAT = 2;
    private static final int COUNTS_FROM_ZERO = 0x10000;

    /** How many levels of bins lie below the one that holds everything. */
    private int depth() {
        return Math.max(
                Stretch.levelOf(
                        0,
                        stretches.stream().mapToInt(Stretch::lastWindow).max().orElse(0)),
                TBI_DEPTH);
    }

    public String suffix() {
        return SUFFIXES.get(depth() == TBI_DEPTH ? 0 : 1);
    }

    public byte[] toBytes() {
        int depth = depth();
        Map<String, List<Stretch>> contigs = stretches.stream()
                .collect(Collectors.groupingBy(Stretch::contig, LinkedHashMap::new, Collectors.toList()));
        Buffer columns = columns(contigs.keySet());
        Buffer index = Buffer.of((depth == TBI_DEPTH ? "TBI\1" : "CSI\1").getBytes(US_ASCII));
        if (depth == TBI_DEPTH) {
            putInts(index, contigs.size());
            index.write(columns.toByteArray());
        } else {
            putInts(index, Stretch.WINDOW_BITS, depth, columns.length());
            index.write(columns.toByteArray());
            putInts(index, contigs.size());
        }
        contigs.values().forEach(contig -> putContig(contig, depth, index));
        // The number of features without a position.
        putLongs(index, 0);
        Buffer file = new Buffer();
        Compressor.compress(Codec.BGZIP, index.array(), index.length(), file);
        file.write(Compressor.trailer(Codec.BGZIP, false));
        return file.toByteArray();
    }

    /** The format, the columns of contig, start and end, the mark of a comment, the lines to skip, and the contigs. */
    private Buffer columns(Set<String> contigs) {
        Buffer columns = new Buffer();
        switch (preset) {
            case VCF -> putInts(columns, VCF_FORMAT, 1, 2, 0, '#', 0);
            case BED ->
                putInts(columns, COUNTS_FROM_ZERO, 1, 2, 3, '#', Words.count(header, 0, header.length, (byte) '\n'));
            case GFF -> putInts(columns, 0, 1, 4, 5, '#', 0);
        }
        byte[] names = RawText.encode(contigs.stream().map(name -> name + '\0').collect(Collectors.joining()));
        putInts(columns, names.length);
        columns.write(names);
        return columns;
    }

    private static void putContig(List<Stretch> contig, int depth, Buffer index) {
        long[] windows = firstPlaces(contig);
        Map<Integer, List<Stretch>> bins = contig.stream()
                .collect(Collectors.groupingBy(
                        stretch -> binsAbove(depth - stretch.level()) + stretch.bin(),
                        TreeMap::new,
                        Collectors.toList()));
        putInts(index, bins.size() + 1);
        bins.forEach((bin, chunks) -> {
            putInts(index, bin);
            if (depth > TBI_DEPTH) {
                putLongs(
                        index, windows[chunks.get(0).bin() << (3 * chunks.get(0).level())]);
            }
            putInts(index, chunks.size());
            chunks.forEach(chunk -> putLongs(index, chunk.start(), chunk.end()));
        });
        // A bin past the last has where the contig lies, and the number of its features.
        putInts(index, binsAbove(depth + 1) + 1);
        if (depth > TBI_DEPTH) {
            putLongs(index, 0);
        }
        putInts(index, 2);
        putLongs(
                index,
                contig.get(0).start(),
                contig.stream().mapToLong(Stretch::end).max().orElseThrow(),
                contig.stream().mapToLong(Stretch::features).sum(),
                0);
        if (depth == TBI_DEPTH) {
            putInts(index, windows.length);
            putLongs(index, windows);
        }
    }

    private static int binsAbove(int levelFromTop) {
        return ((1 << (3 * levelFromTop)) - 1) / 7;
    }

    /** For each window, a place before which no feature reaches into it or into a later one. */
    private static long[] firstPlaces(List<Stretch> contig) {
        long[] windows =
                new long[contig.stream().mapToInt(Stretch::lastWindow).max().orElseThrow() + 1];
        int filled = 0;
        for (Stretch stretch : contig) {
            for (; filled <= stretch.lastWindow(); filled++) {
                windows[filled] = stretch.start();
            }
        }
        return windows;
    }

    private static void putInts(Buffer out, int... values) {
        for (int value : values) {
            Words.storeInt(out.reserve(Integer.BYTES), out.length(), value);
            out.setLength(out.length() + Integer.BYTES);
        }
    }

    private static void putLongs(Buffer out, long... values) {
        for (long value : values) {
            putInts(out, (int) value, (int) (value >>> 32));
        }
    }
}
