package org.totalsort.output;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Manifest;
import org.totalsort.parts.PartReport;
import org.totalsort.parts.PartStarts;
import org.totalsort.parts.PartitionFile;
import org.totalsort.runtime.TempSpace;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;

/** Writes a parts directory, with one part open at a time. */
public final class PartsSink implements Sink, AutoCloseable {
    private final PendingDirectory directory;
    private final OutputEncoding encoding;
    private final int partCount;
    private final @Nullable PartitionFile given;
    private final PartStarts starts;
    private final List<PartReport> finished = new ArrayList<>();
    private PendingFile file;
    private FileSink part;
    private int previousPart;

    private long records;
    private long bytes;

    /**
     * Without {@code given} split points, a part that would be empty is moved to the end. The first record of each part
     * is then a split point that sends every key to the part where it is.
     */
    public PartsSink(
            PendingDirectory directory,
            OutputEncoding encoding,
            int partCount,
            @Nullable PartitionFile given,
            TempSpace space) {
        this.directory = directory;
        this.encoding = encoding;
        this.partCount = partCount;
        this.given = given;
        starts = new PartStarts(encoding.schema(), space);
        openPart();
    }

    private void openPart() {
        String name = Manifest.Part.nameOf(finished.size(), encoding.codec().suffix());
        file = directory.createFile(name);
        part = new FileSink(file, name, encoding, true);
    }

    private void closePart() {
        part.finish();
        finished.add(part.describe(partCount));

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
        return new Batch(encoding, true);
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

    /** Writes the remaining parts and the files that describe them, and commits the directory. */
    public Manifest commit(List<Manifest.HotKey> hotKeys) {
        advanceTo(partCount - 1);
        closePart();
        return encoding.partsCommit()
                .commit(directory, finished, (given == null ? starts.toFile() : given)::write, hotKeys);
    }

    @Override
    public void close() {
        file.close();
    }
}
