package org.totalsort.hadoop.sequence;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;

/**
 * What a SequenceFile holds and how it is compressed.
 *
 * @param codec the codec's class, or empty
 */
record SequenceHeader(String keyClass, String valueClass, SequenceFile.CompressionType compression, String codec) {
    private static final String SETTING = "totalsort.sequence.header";
    private static final int LONGEST_NAME = 4096;

    /** Hadoop's reader cannot be asked this: it fails first if a class or codec is missing, without always naming it. */
    static SequenceHeader read(Source source) {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(source.open()))) {
            if (!Arrays.equals(in.readNBytes(4), new byte[] {'S', 'E', 'Q', 6})) {
                throw new IOException("it is not a SequenceFile");
            }
            String keyClass = Text.readString(in, LONGEST_NAME);
            String valueClass = Text.readString(in, LONGEST_NAME);
            boolean compressed = in.readBoolean();
            SequenceFile.CompressionType compression =
                    in.readBoolean() ? SequenceFile.CompressionType.BLOCK : SequenceFile.CompressionType.RECORD;
            return compressed
                    ? new SequenceHeader(keyClass, valueClass, compression, Text.readString(in, LONGEST_NAME))
                    : new SequenceHeader(keyClass, valueClass, SequenceFile.CompressionType.NONE, "");
        } catch (IOException e) {
            throw Failures.reading(source.name(), e);
        }
    }

    /** Refuses a file whose classes or codec cannot be used here. */
    void check(String name, Configuration conf) {
        require(WritableComparable.class, keyClass, "key class", name, conf);
        require(Writable.class, valueClass, "value class", name, conf);
        if (!codec.isEmpty()) {
            require(CompressionCodec.class, codec, "codec", name, conf);
            try {
                requireNonNull(newCodec(conf))
                        .createInputStream(InputStream.nullInputStream())
                        .close();
            } catch (IOException | RuntimeException | LinkageError e) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        name + " needs the codec " + codec + ", which is not available: " + e.getMessage(),
                        e);
            }
        }
    }

    private static void require(Class<?> kind, String className, String role, String name, Configuration conf) {
        Class<?> found = conf.getClassByNameOrNull(className);
        if (found == null || !kind.isAssignableFrom(found)) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    name + " needs the " + role + " " + className + ", which is not available as a "
                            + kind.getSimpleName() + "; add its jar with -libjars");
        }
    }

    Class<?> load(String className, Configuration conf) {
        return requireNonNull(conf.getClassByNameOrNull(className), className);
    }

    @Nullable
    CompressionCodec newCodec(Configuration conf) {
        return codec.isEmpty() ? null : (CompressionCodec) ReflectionUtils.newInstance(load(codec, conf), conf);
    }

    void writeTo(Configuration conf) {
        conf.set(SETTING, String.join(" ", keyClass, valueClass, compression.name(), codec));
    }

    static SequenceHeader readFrom(Configuration conf) {
        String[] fields = (conf.get(SETTING) + " ").split(" ", -1);
        return new SequenceHeader(fields[0], fields[1], SequenceFile.CompressionType.valueOf(fields[2]), fields[3]);
    }
}
