package org.totalsort.partition;

import java.util.SplittableRandom;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Dataset;

/** Samples an input of unknown length in one pass, at regular intervals that double whenever it has too much. */
public final class StreamSampler {

    private StreamSampler() {}

    /** Up to twice {@code quota} records of a dataset's only input, in {@code byteLimit}. Calls {@code alive} now and then. */
    public static Sample take(Dataset input, int quota, long byteLimit, Runnable alive) {
        Schema schema = input.schema();
        int terminatorBytes = schema.framing().terminatorBytes();
        Sample sample = new Sample(schema.layout(), byteLimit);
        long stride = 1;
        long position = 0;
        long weight = 0;
        try (BatchCursor cursor = new BatchCursor(input.inputs().get(0), schema)) {
            for (Items batch = cursor.next(); batch != null; batch = cursor.next()) {
                for (int item = 0; item < batch.count(); item++) {
                    int size = batch.recordLength(item) + terminatorBytes;
                    weight += size;
                    if (weight >= stride) {
                        sample.add(batch, item, position, weight);
                        weight = 0;
                    }
                    if (sample.items().count() > 2L * quota
                            || (weight == 0 && sample.items().count() > 1 && sample.isFull())) {
                        sample = halve(sample, byteLimit);
                        stride = sample.totalWeight() / sample.items().count();
                    }
                    position += size;
                }
                alive.run();
            }
        }
        return sample;
    }

    /** Of each two neighbours one stays, with the weight of both. The heavier is the likelier, as it was to be drawn. */
    private static Sample halve(Sample sample, long byteLimit) {
        Sample half = new Sample(sample.items().layout(), byteLimit);
        SplittableRandom random = new SplittableRandom(sample.totalWeight());
        int count = sample.items().count();
        for (int first = 0; first < count; first += 2) {
            long both = sample.weight(first) + (first + 1 < count ? sample.weight(first + 1) : 0);
            int kept = random.nextLong(both) < sample.weight(first) ? first : first + 1;
            half.add(sample.items(), kept, sample.position(kept), both);
        }
        return half;
    }
}
