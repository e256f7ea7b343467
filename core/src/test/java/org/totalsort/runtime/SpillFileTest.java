package org.totalsort.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.Sorts;
import org.totalsort.bytes.Buffer;

class SpillFileTest {
    @Test
    void anEncryptedFileShowsNoRecordAndGivesAllBack(@TempDir Path directory) throws IOException {
        Buffer secret = Buffer.of("a secret record\n".repeat(100).getBytes(UTF_8));
        Buffer back = new Buffer();
        try (SpillFile file = new TempSpace(List.of(directory), false, true).newFile()) {
            file.append(secret, new Buffer());
            file.read(file.append(secret, new Buffer()), back, new Buffer());

            String stored = Files.readString(descriptorIn(directory), ISO_8859_1);
            assertThat(stored).hasSize(2 * secret.length()).doesNotContain("secret");
            assertThat(stored).doesNotEndWith(stored.substring(0, secret.length()));
        }
        assertThat(back.toByteArray()).isEqualTo(secret.toByteArray());
    }

    /** The file has no name left. */
    private static Path descriptorIn(Path directory) throws IOException {
        Path descriptors = Path.of("/proc/self/fd");
        assumeTrue(Files.isDirectory(descriptors) || Boolean.parseBoolean(System.getenv("CI")));
        for (String name : Sorts.list(descriptors)) {
            Path link = descriptors.resolve(name);
            if (Files.exists(link) && Files.readSymbolicLink(link).startsWith(directory)) {
                return link;
            }
        }
        throw new AssertionError("no file is open in " + directory);
    }
}
