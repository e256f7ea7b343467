package org.totalsort.cluster;

import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.SortException;
import org.totalsort.parts.Json;
import org.totalsort.read.Rejects;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.SourceReader;

/**
 * The file in which one attempt at a split has left its rejected records, in blocks that each follow their length.
 *
 * @param split the split's place in the input
 */
record SplitRejects(int split, String name, long records, long crc32c) {
    /** Each attempt has a file of its own, and only the one that counts is reported. */
    static List<SplitRejects> store(Rejects rejects, int split, Location directory) {
        if (rejects.count() == 0) {
            return List.of();
        }
        String name = "rejects-" + split + "-" + UUID.randomUUID();
        CRC32C crc = new CRC32C();
        try (PendingFile file = directory.child(name).createFile()) {
            rejects.forEach(block -> {
                byte[] length = new byte[Integer.BYTES];
                Words.storeInt(length, 0, block.length());
                file.write(length);
                file.write(block.array(), 0, block.length());
                crc.update(block.array(), 0, block.length());
            });
            file.commit();
        }
        return List.of(new SplitRejects(split, name, rejects.count(), crc.getValue()));
    }

    void read(Location directory, Consumer<Buffer> consumer) {
        CRC32C crc = new CRC32C();
        Buffer block = new Buffer();
        try (SourceReader reader = directory.child(name).file().open()) {
            for (; block.appendFrom(reader, Integer.BYTES); block.clear()) {
                int length = Words.loadInt(block.array(), 0);
                block.clear();
                block.appendFrom(reader, length);
                crc.update(block.array(), 0, block.length());
                consumer.accept(block);
            }
        }
        if (crc.getValue() != crc32c) {
            throw new SortException(
                    SortException.Kind.CORRUPT, "rejected records were damaged after their task wrote them");
        }
    }

    Json toJson() {
        return new Json()
                .put("split", split)
                .put("name", name)
                .put("records", records)
                .put("crc32c", crc32c);
    }

    static SplitRejects of(Json json) {
        return new SplitRejects(
                json.getInt("split"),
                json.get("name", String.class),
                json.get("records", Long.class),
                json.get("crc32c", Long.class));
    }
}
