package org.totalsort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Progress;
import org.totalsort.model.Query;
import org.totalsort.model.Report;
import org.totalsort.model.SortException;
import org.totalsort.model.Verdict;

class SortJobTest {
    @TempDir
    Path directory;

    private static String numbers(int count) {
        return new Random(count).longs(count).mapToObj(number -> number + "\n").collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource({
        "1000, false, 1f9ffe645ec",
        "1000, true, 1f5dfb3631a",
        "100000, false, c327a1c42c28",
        "100000, true, c34e19c81885"
    })
    void teraGenHasThePublishedChecksums(int records, boolean ascii, String checksum) {
        Path input = directory.resolve("in");
        Path output = directory.resolve("out");
        Order order = Order.of(ascii ? Format.lines() : Format.fixed(100), Key.bytes(0, 10));
        TeraGen.write(records, ascii, Place.of(input));
        SortJob.builder().order(order).input(input).output(output).build().run();

        assertThat(SortedData.open(Place.of(output)).inOrder(order).verifyAgainst(List.of(Place.of(input))))
                .isEqualTo(new Verdict(records, new BigInteger(checksum, 16), List.of()));
    }

    @Test
    void sortsRunAtOnceAndSpillToEveryDirectory() throws Exception {
        String input = numbers(400_000);
        Path one = Files.createDirectory(directory.resolve("one"));
        Path two = Files.createDirectory(directory.resolve("two"));
        FileTime never = FileTime.fromMillis(0);
        Files.setLastModifiedTime(one, never);
        Files.setLastModifiedTime(two, never);

        List<String> outputs = IntStream.range(0, 4)
                .parallel()
                .mapToObj(job -> Sorts.output(SortJob.builder()
                        .input(Sorts.in(input))
                        .memory(1)
                        .temporaryDirectory(one)
                        .temporaryDirectory(two)))
                .toList();

        assertThat(outputs).containsOnly(Sorts.lines(input.lines().sorted().toList()));
        assertThat(List.of(Files.getLastModifiedTime(one), Files.getLastModifiedTime(two)))
                .doesNotContain(never);
        assertThat(Sorts.list(one)).isEmpty();
    }

    @Test
    @Timeout(60)
    void anInterruptCancelsAJobThatWaitsForInput() throws Exception {
        Path output = Sorts.write(directory.resolve("out"), "old\n");
        Pipe pipe = Pipe.open();
        FutureTask<Report> job = new FutureTask<>(SortJob.builder()
                .input(new Place.Reading("pipe", pipe.source()))
                .output(output)
                .build()::run);
        Thread thread = new Thread(job);
        thread.start();
        try (Pipe.SinkChannel writer = pipe.sink()) {
            writer.write(ByteBuffer.wrap(numbers(300_000).getBytes(UTF_8)));
            thread.interrupt();
            assertThatThrownBy(job::get)
                    .cause()
                    .isInstanceOfSatisfying(
                            SortException.class, e -> assertThat(e.kind()).isEqualTo(SortException.Kind.CANCELLED));
        }
        assertThat(Sorts.list(directory)).containsExactly("out");
        assertThat(output).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 100_000, 200_000})
    void anInputThatChangesIsAnError(int recordsLeft) {
        Path input = Sorts.write(directory.resolve("in"), numbers(150_000));
        SortJob.Builder job = SortJob.builder().input(input).onProgress(progress -> {
            if (progress.phase() == Progress.Phase.ROUTE && progress.doneBytes() == 0) {
                Sorts.write(input, numbers(recordsLeft));
            }
        });
        assertThatThrownBy(() -> Sorts.output(job)).hasMessageContaining(input + " changed while it was read");
    }

    @Test
    void aReplacedFileIsNeverReadableByOthers() throws IOException {
        Path output = Sorts.write(directory.resolve("out"), "b\na\n");
        Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("rw-------"));
        Set<Set<PosixFilePermission>> seen = new HashSet<>();
        SortJob.builder()
                .input(output)
                .output(output)
                .onProgress(progress ->
                        Sorts.list(directory).forEach(name -> seen.add(permissions(directory.resolve(name)))))
                .build()
                .run();

        assertThat(seen).containsExactly(PosixFilePermissions.fromString("rw-------"));
        assertThat(output).hasContent("a\nb");
    }

    private static Set<PosixFilePermission> permissions(Path file) {
        try {
            return Files.getPosixFilePermissions(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void progressCoversEveryByteOfEachPhase() {
        Path input = Sorts.write(directory.resolve("in"), numbers(200_000));
        Map<Progress.Phase, Progress> last = new LinkedHashMap<>();
        long size = Sorts.output(
                        SortJob.builder().input(input).onProgress(progress -> last.put(progress.phase(), progress)))
                .length();

        assertThat(last.keySet())
                .containsExactly(
                        Progress.Phase.SAMPLE, Progress.Phase.ROUTE, Progress.Phase.SORT, Progress.Phase.COMMIT);
        assertThat(List.of(last.get(Progress.Phase.ROUTE), last.get(Progress.Phase.SORT)))
                .allMatch(end -> end.doneBytes() == size && end.totalBytes() == size);
    }

    @Test
    void recordsLargerThanTheBudgetAreSorted() {
        String shared = "x".repeat(5 << 20);
        List<String> lines = List.of(shared + "c", "y", shared + "a", shared, shared + "a", "a");
        Path input = Sorts.write(directory.resolve("in"), Sorts.lines(lines));
        assertThat(Sorts.output(SortJob.builder().input(input).memory(1))
                        .equals(Sorts.lines(lines.stream().sorted().toList())))
                .isTrue();
    }

    @Test
    void aHotKeyIsNamedWithItsShare() {
        Report report = SortJob.builder()
                .order(Order.of(Format.lines(), Key.field(1)))
                .input(Sorts.in("hot\033 1\n".repeat(75)
                        + IntStream.range(10, 35)
                                .mapToObj(i -> "k" + i + "  1\n")
                                .collect(Collectors.joining())))
                .parts(4)
                .output(directory)
                .build()
                .run();

        assertThat(report.manifest().hotKeys()).containsExactly(new Manifest.HotKey("hot\\x1b", 0.75));
        assertThat(report.manifest().balance()).isEqualTo(3.0);
    }

    @Test
    void whatACallersStreamThrowsBecomesASortException() {
        RuntimeException thrown = new IllegalStateException("no more");
        SortJob.Builder reading = SortJob.builder().input(Place.of(new BrokenInputStream(thrown)));
        SortJob writing = SortJob.builder()
                .input(Sorts.in("a\n"))
                .output(Place.of(new BrokenOutputStream(thrown)))
                .build();

        assertThatThrownBy(() -> Sorts.output(reading))
                .isInstanceOf(SortException.class)
                .hasRootCause(thrown);
        assertThatThrownBy(writing::run).isInstanceOf(SortException.class).hasRootCause(thrown);
    }

    @Test
    void aFileSystemWithoutPosixAttributesWorksAndKeepsItsAcl() throws IOException {
        try (FileSystem windows = Jimfs.newFileSystem(Configuration.windows().toBuilder()
                .setAttributeViews("basic", "dos", "acl")
                .build())) {
            String text = numbers(400_000);
            Path file = Sorts.write(windows.getPath("C:\\work\\data"), text);
            List<AclEntry> acl = List.of(AclEntry.newBuilder()
                    .setType(AclEntryType.DENY)
                    .setPrincipal(() -> "guest")
                    .setPermissions(AclEntryPermission.READ_DATA)
                    .build());
            Files.getFileAttributeView(file, AclFileAttributeView.class).setAcl(acl);
            SortJob.Builder job = SortJob.builder().input(file).memory(1).temporaryDirectory(file.getParent());

            assertThat(job.output(file).build().run().bytesSpilled()).isPositive();
            job.parts(2).output(file.resolveSibling("parts")).build().run();

            assertThat(Sorts.read(file))
                    .isEqualTo(Sorts.lines(text.lines().sorted().toList()));
            assertThat(Files.getFileAttributeView(file, AclFileAttributeView.class)
                            .getAcl())
                    .isEqualTo(acl);
            assertThat(SortedData.open(Place.of(file.resolveSibling("parts")))
                            .verifyAgainst(List.of(Place.of(file)))
                            .problems())
                    .isEmpty();
        }
    }

    @Test
    void aLookupInAFileThatWasReplacedIsRefused(@TempDir Path place) throws IOException {
        Path file = Files.writeString(place.resolve("sorted"), "a\nb\n");
        SortedData data = SortedData.open(Place.of(file));
        assertThat(data.lookup(new Query.Equal("b"), record -> {})).isOne();
        Files.writeString(file, "a\nb\nc\n");
        assertThatThrownBy(() -> data.lookup(new Query.Equal("c"), record -> {}))
                .hasMessageContaining("changed");
    }
}
