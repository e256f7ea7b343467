package org.totalsort.hadoop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;

/** Gives map output keys the form that the shuffle compares. Thread-safe. */
final class KeySerializer {
    private final DataOutputBuffer buffer = new DataOutputBuffer();
    private final Serializer<Object> serializer;

    KeySerializer(JobConf job) {
        this(job, job.getMapOutputKeyClass());
    }

    KeySerializer(JobConf job, Class<?> type) {
        serializer = KeyOrder.cast(new SerializationFactory(job).getSerializer(type));
        try {
            serializer.open(buffer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized byte[] serialize(Object key) {
        buffer.reset();
        try {
            serializer.serialize(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.copyOf(buffer.getData(), buffer.getLength());
    }
}
