package org.totalsort.parts;

import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;

/**
 * Finishes a parts directory, for every engine and format.
 *
 * @param order the order of the records
 * @param schema how they are read, or null if only an engine can read them
 * @param counted whether each follows its count
 */
public record PartsCommit(Order order, @Nullable Schema schema, boolean counted) {
    /** Adds the partition file and the manifest to the parts that have been written, and commits the directory. */
    public Manifest commit(
            PendingDirectory directory,
            List<PartReport> parts,
            Consumer<OutputStream> partitionFile,
            List<Manifest.HotKey> hotKeys) {
        Manifest manifest = new Manifest(
                order,
                counted,
                schema == null ? "" : RawText.decode(schema.header()),
                parts.stream().map(PartReport::part).toList(),
                parts.stream().mapToInt(PartReport::longestRecord).max().orElse(0),
                hotKeys);
        CRC32C crc = new CRC32C();
        try (PendingFile file = directory.createFile(PartitionFile.NAME)) {
            partitionFile.accept(new CheckedOutputStream(file, crc));
            file.commit();
        }
        try (PendingFile file = directory.createFile(ManifestFile.NAME)) {
            ManifestFile.toJson(
                            new PartsDescription(manifest, schema, crc.getValue(), PartsDescription.collatorFor(order)))
                    .writeTo(file);
            file.commit();
        }
        directory.commit();
        return manifest;
    }
}
