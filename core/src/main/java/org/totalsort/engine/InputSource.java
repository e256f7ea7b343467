package org.totalsort.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.io.Source;
import org.totalsort.partition.Sampler;
import org.totalsort.read.Body;
import org.totalsort.read.ChunkReader;
import org.totalsort.read.Dataset;
import org.totalsort.read.ItemParser;

/** The items of a dataset. */
final class InputSource implements ItemSource, AutoCloseable {
    /** Each lane holds a descriptor and a decompressor, and makes spill blocks smaller. */
    private static final int MOST_LANES = 8;

    /** This much of the decompressors' memory counts as the JVM's own. */
    private static final long FREE_DECODER_BYTES = 8 << 20;

    private final Dataset dataset;
    private final Workshop workshop;
    private final List<ChunkReader> lanes = new ArrayList<>();
    private final List<Integer> unfinished = new CopyOnWriteArrayList<>();
    private final @Nullable ItemParser[] parsers;
    private final AtomicLong bytes = new AtomicLong();

    InputSource(Dataset dataset, Workshop workshop) {
        this.dataset = dataset;
        this.workshop = workshop;
        parsers = new ItemParser[workshop.threads()];
        List<Body> bodies = dataset.bodies();
        // Pipes stay in one lane: two of them may be the same, or be filled by one writer in turn.
        boolean anyPipe = bodies.stream().anyMatch(body -> body.file().size() == Source.STREAM);
        long compressed = anyPipe
                ? 0
                : bodies.stream().filter(body -> body.size() == Source.STREAM).count();
        long decoderBytes = largestDecoder(bodies);
        long fitting = Math.min(workshop.decoderBytes() / 2 / decoderBytes, MOST_LANES);
        int count = (int) Math.max(Math.min(compressed, Math.min(workshop.threads(), fitting)), 1);
        workshop.pool().setAside(Math.max(count * decoderBytes - FREE_DECODER_BYTES, 0));
        for (int lane = 0; lane < count; lane++) {
            List<Body> share = bodies.subList((int) Sampler.share(bodies.size(), lane, count), (int)
                    Sampler.share(bodies.size(), lane + 1, count));
            lanes.add(new ChunkReader(share, dataset.schema(), workshop.tuning().chunkBytes()));
            unfinished.add(lane);
        }
    }

    /** A pipe after the first input is not opened before its turn. */
    private static long largestDecoder(List<Body> bodies) {
        long largest = 1;
        for (int i = 0; i < bodies.size(); i++) {
            if (i == 0 || bodies.get(i).file().size() != Source.STREAM) {
                largest = Math.max(largest, bodies.get(i).encoding().decoderBytes());
            }
        }
        return largest;
    }

    /** The size of the records read so far, with their terminators. */
    long bytes() {
        return bytes.get();
    }

    ItemParser parser(int worker) {
        ItemParser parser = parsers[worker];
        if (parser == null) {
            parser = new ItemParser(dataset.schema(), workshop.tuning().batchRecords());
            parsers[worker] = parser;
        }
        return parser;
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        ItemParser parser = parser(worker);
        for (int lane = pickLane(worker); lane >= 0; lane = pickLane(worker)) {
            if (parser.nextChunk(lanes.get(lane))) {
                for (Items batch = parser.nextBatch(); batch != null; batch = parser.nextBatch()) {
                    receiver.accept(batch, lane, parser.sequence());
                }
                bytes.addAndGet(parser.chunkBytes());
                workshop.stepDone(parser.chunkBytes());
                return true;
            }
            unfinished.remove(Integer.valueOf(lane));
        }
        return false;
    }

    /** A lane that nobody is reading, or else any, or -1 if all are finished. */
    private int pickLane(int worker) {
        Integer[] open = unfinished.toArray(new Integer[0]);
        for (int i = 0; i < open.length; i++) {
            int lane = open[(worker + i) % open.length];
            if (!lanes.get(lane).isBusy()) {
                return lane;
            }
        }
        return open.length == 0 ? -1 : open[worker % open.length];
    }

    /** The checks that can be made only after the last record. */
    void checkComplete() {
        dataset.bodies().forEach(Body::checkUnchanged);
    }

    @Override
    public void close() {
        Arrays.fill(parsers, null);
        lanes.forEach(ChunkReader::close);
    }
}
