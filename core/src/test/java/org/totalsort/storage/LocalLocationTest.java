package org.totalsort.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalLocationTest {
    @Test
    void aTreeIsDeletedWhileSomeoneElseDeletesIt(@TempDir Path directory) throws IOException {
        Path tree = directory.resolve("tree");
        for (int round = 0; round < 10; round++) {
            for (int branch = 0; branch < 30; branch++) {
                Path deepest = Files.createDirectories(tree.resolve(branch + "/a/b"));
                Files.createFile(deepest.resolve("file"));
            }

            CompletableFuture<Void> other = CompletableFuture.runAsync(new LocalLocation(tree)::delete);
            new LocalLocation(tree).delete();
            other.join();

            assertThat(tree).doesNotExist();
        }
    }
}
