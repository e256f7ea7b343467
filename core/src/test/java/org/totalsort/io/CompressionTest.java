package org.totalsort.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.Sorts;
import org.totalsort.model.Codec;
import org.totalsort.model.SortException;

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
    void blockGzipMembersStateTheirSize() throws IOException {
        ByteBuffer file =
                ByteBuffer.wrap(Files.readAllBytes(compressed(Codec.BGZIP))).order(ByteOrder.LITTLE_ENDIAN);
        int size = 0;
        for (int at = 0; at < file.limit(); at += size) {
            assertThat(file.getInt(at + 12)).as("the BC field").isEqualTo(0x00024342);
            size = Short.toUnsignedInt(file.getShort(at + 16)) + 1;
        }
        assertThat(size).as("the end marker").isEqualTo(28);
    }
}
