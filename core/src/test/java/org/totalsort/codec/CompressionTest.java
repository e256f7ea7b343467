package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import htsjdk.samtools.util.BlockCompressedInputStream;
import htsjdk.samtools.util.BlockCompressedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.Sorts;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Codec;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Dataset;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

class CompressionTest {
    private static final List<String> LINES =
            new Random(1).ints(30_000).mapToObj(Integer::toString).toList();

    @TempDir
    Path directory;

    private Path compressed(Codec codec) {
        Path file = directory.resolve("data" + codec.suffix());
        SortJob.builder()
                .input(Sorts.in(Sorts.lines(LINES)))
                .memory(1)
                .output(file)
                .build()
                .run();
        return file;
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void joinedFilesAreReadToTheEnd(Codec codec) {
        Path file = compressed(codec);
        Sorts.write(file, Sorts.read(file).repeat(2));
        assertThat(Sorts.output(SortJob.builder().input(file)))
                .isEqualTo(Sorts.lines(
                        Stream.concat(LINES.stream(), LINES.stream()).sorted().toList()));
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void damageIsAnErrorThatNamesTheFile(Codec codec) {
        Path file = compressed(codec);
        String whole = Sorts.read(file);
        int middle = whole.length() / 2;
        for (String damaged : List.of(
                whole.substring(0, middle),
                whole.substring(0, whole.length() - 3),
                whole.substring(0, 2),
                "",
                whole.substring(0, middle) + (char) (whole.charAt(middle) ^ 0x10) + whole.substring(middle + 1),
                "not compressed\n")) {
            Sorts.write(file, damaged);
            assertThatThrownBy(() -> Sorts.output(SortJob.builder().input(file)), "%d bytes", damaged.length())
                    .isInstanceOf(SortException.class)
                    .hasMessageContaining(file.toString());
        }
    }

    @Test
    void aSecondReadAfterDamageFailsInTheSameWay() {
        Path file = compressed(Codec.GZIP);
        String whole = Sorts.read(file);
        Sorts.write(file, whole.substring(0, whole.length() - 3));
        List<Source> cut = List.of(StorageResolver.local().file(Place.of(file)));

        try (Dataset dataset = Dataset.open(cut, Order.lines(), ReadLimits.none());
                BatchCursor cursor = new BatchCursor(dataset.inputs().get(0), dataset.schema())) {
            for (int read = 0; read < 2; read++) {
                assertThatThrownBy(() -> {
                            while (cursor.next() != null) {
                                // Only the end is damaged.
                            }
                        })
                        .isInstanceOf(SortException.class);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "BGZIP"})
    void htsjdkReadsOurGzipAsBlockGzip(Codec codec) throws IOException {
        Path file = compressed(codec);

        assertThat(BlockCompressedInputStream.checkTermination(file))
                .isEqualTo(BlockCompressedInputStream.FileTermination.HAS_TERMINATOR_BLOCK);
        try (BlockCompressedInputStream in = new BlockCompressedInputStream(Files.newInputStream(file), false)) {
            in.setCheckCrcs(true);
            assertThat(new String(in.readAllBytes(), UTF_8))
                    .isEqualTo(Sorts.lines(LINES.stream().sorted().toList()));
        }
    }

    @Test
    void blockGzipThatHtsjdkWroteIsRefusedWithoutItsEnd() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new BlockCompressedOutputStream(bytes, (Path) null)) {
            out.write("b\na\n".getBytes(UTF_8));
        }
        String whole = bytes.toString(ISO_8859_1);

        assertThat(Sorts.sorted(Order.lines(), whole)).isEqualTo("a\nb\n");
        assertThatThrownBy(() -> Sorts.sorted(Order.lines(), whole.substring(0, whole.length() - 28)))
                .hasMessageContaining("lacks the end marker");
    }

    @Test
    void aZipIsReadWholeOrNotAtAll() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("folder/", "folder/a.txt", "__MACOSX/._a.txt")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write((name.endsWith("/") ? "" : "b\na\n").getBytes(UTF_8));
            }
        }
        String whole = bytes.toString(ISO_8859_1);

        assertThat(Sorts.sorted(Order.lines(), whole)).isEqualTo("a\nb\n");
        for (int length = 4; length < whole.length(); length++) {
            String cut = whole.substring(0, length);
            assertThatThrownBy(() -> Sorts.sorted(Order.lines(), cut), "cut at %d", length)
                    .isInstanceOf(SortException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"PAR1, Parquet", "ORC, ORC", "Obj\1x, Avro", "BAM\1x, BAM", "SEQ\6x, --format sequence", "ARROW1, Arrow"
    })
    void containersAreRefusedUnlessAnyBytesAreAskedFor(String signature, String word) {
        String content = signature + "\0\n";

        assertThatThrownBy(() -> Sorts.sorted(Order.lines(), content)).hasMessageContaining(word);
        assertThat(Sorts.sorted(Order.of(Format.lines().ofAnyBytes()), content)).isEqualTo(content);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void membersThatAreReadSideBySideKeepTheirOrderAndLoseTheHeader(Codec codec) throws IOException {
        Order order =
                Order.of(Format.lines().withHeaderPrefix("#"), Key.bytes(0, 1)).stable();
        String text = "# a header of several members\n".repeat(9000)
                + Sorts.lines(LINES).repeat(9);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int at = 0; at < text.length(); at += 100_001) {
            byte[] piece =
                    text.substring(at, Math.min(at + 100_001, text.length())).getBytes(UTF_8);
            Buffer member = new Buffer();
            Compressor.compress(codec, piece, piece.length, member);
            members.write(member.toByteArray());
        }
        members.write(Compressor.trailer(codec, false));
        // The last member states no size, so the reader must go on as a stream.
        try (OutputStream last =
                codec == Codec.GZIP ? new GZIPOutputStream(members) : new ZstdOutputStreamNoFinalizer(members)) {
            last.write("1 more\n".getBytes(UTF_8));
        }
        Path file = Files.write(directory.resolve("data"), members.toByteArray());

        assertThat(Sorts.output(SortJob.builder()
                                .order(order)
                                .input(file)
                                .memory(1)
                                .threads(2))
                        .equals(Sorts.sorted(order, text + "1 more\n")))
                .isTrue();
    }
}
