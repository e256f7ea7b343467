package org.totalsort.output;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.io.PendingDirectory;
import org.totalsort.io.PendingFile;
import org.totalsort.io.TempSpace;
import org.totalsort.model.Manifest;
import org.totalsort.model.RawText;
import org.totalsort.partition.ManifestFile;
import org.totalsort.partition.PartStarts;
import org.totalsort.partition.PartitionFile;

/** Writes a parts directory, with one part open at a time. */
public final class PartsSink implements Sink, AutoCloseable {
    private final PendingDirectory directory;
    private final Shape shape;
    private final int partCount;
    private final @Nullable PartitionFile given;
    private final PartStarts starts;
    private final List<Manifest.Part> finished = new ArrayList<>();
    private PendingFile file;
    private FileSink part;
    private int previousPart;
    private int longestRecord;
    private long records;
    private long bytes;

    /**
     * Without {@code given} split points, a part that would be empty is moved to the end. The first record of each part
     * is then a split point that sends every key to the part where it is.
     */
    public PartsSink(
            PendingDirectory directory, Shape shape, int partCount, @Nullable PartitionFile given, TempSpace space) {
        this.directory = directory;
        this.shape = shape;
        this.partCount = partCount;
        this.given = given;
        starts = new PartStarts(shape.schema(), space);
        openPart();
    }

    private void openPart() {
        String name = ManifestFile.partName(finished.size(), shape.codec());
        file = directory.createFile(name);
        part = new FileSink(file, name, shape, true);
    }

    private void closePart() {
        part.finish();
        finished.add(part.describe(partCount));
        longestRecord = Math.max(longestRecord, part.longestRecord());
        file.commit();
    }

    private void advanceTo(int index) {
        while (finished.size() < index) {
            closePart();
            openPart();
        }
    }

    @Override
    public Batch newBatch() {
        return new Batch(shape, true);
    }

    @Override
    public void write(Batch batch) {
        int from = 0;
        for (Batch.Piece piece : batch.pieces()) {
            if (given != null) {
                advanceTo(piece.part());
            } else if (piece.part() != previousPart && records > 0) {
                advanceTo(finished.size() + 1);
                starts.add(piece.first());
            }
            part.write(batch, piece, from);
            previousPart = piece.part();
            records += piece.records();
            bytes += piece.bytes();
            from = piece.end();
        }
    }

    @Override
    public long records() {
        return records;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    /** Writes the remaining parts and the files that describe them. The caller commits the directory. */
    public Manifest finish(List<Manifest.HotKey> hotKeys) {
        advanceTo(partCount - 1);
        closePart();
        Schema schema = shape.schema();
        Manifest manifest = new Manifest(
                schema.order(), shape.counted(), RawText.decode(schema.header()), finished, longestRecord, hotKeys);
        (given == null ? starts.toFile() : given).write(directory);
        ManifestFile.write(manifest, directory);
        return manifest;
    }

    @Override
    public void close() {
        file.close();
    }
}
