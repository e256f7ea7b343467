package org.totalsort.parts;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.InflaterInputStream;
import org.totalsort.bytes.Buffer;
import org.totalsort.codec.Compression;
import org.totalsort.model.Limits;

/**
 * A Hadoop SequenceFile of byte-string keys and null values, read and written without Hadoop.
 *
 * @param keys the keys, without their lengths
 * @param metadata the file's own key-value pairs
 */
record KeySequenceFile(List<byte[]> keys, Map<String, String> metadata) {
    private static final byte[] MAGIC = {'S', 'E', 'Q', 6};
    private static final String TEXT = "org.apache.hadoop.io.Text";
    private static final Set<String> BYTES_CLASSES =
            Set.of("org.apache.hadoop.io.BytesWritable", "org.apache.hadoop.hbase.io.ImmutableBytesWritable");

    /** Hadoop picks a random marker. A fixed one makes equal jobs write equal files. */
    private static final byte[] SYNC = "totalsort-splits".getBytes(US_ASCII);

    private static final int SYNC_ESCAPE = -1;
    private static final int MOST_BLOCK_BYTES = 256 << 20;

    static boolean startsOne(Buffer content) {
        return content.length() >= MAGIC.length
                && Arrays.equals(content.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    void write(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
        out.write(MAGIC);
        out.write(asText(TEXT.getBytes(UTF_8)));
        out.write(asText("org.apache.hadoop.io.NullWritable".getBytes(UTF_8)));
        out.writeBoolean(false);
        out.writeBoolean(false);
        out.writeInt(metadata.size());
        for (Map.Entry<String, String> entry : metadata.entrySet()) {
            out.write(asText(entry.getKey().getBytes(UTF_8)));
            out.write(asText(entry.getValue().getBytes(UTF_8)));
        }
        out.write(SYNC);
        for (byte[] key : keys) {
            byte[] text = asText(key);
            out.writeInt(text.length);
            out.writeInt(text.length);
            out.write(text);
        }
        out.flush();
    }

    /** A length below 128 is one byte. Any other is -112 less its width in bytes, and then those bytes. */
    private static byte[] asText(byte[] content) {
        int width = content.length < 128 ? 0 : 4 - Integer.numberOfLeadingZeros(content.length) / 8;
        ByteBuffer text = ByteBuffer.allocate(1 + width + content.length);
        text.put((byte) (width == 0 ? content.length : -112 - width));
        for (int i = width - 1; i >= 0; i--) {
            text.put((byte) (content.length >>> (8 * i)));
        }
        return text.put(content).array();
    }

    static KeySequenceFile read(Buffer content) {
        try {
            return read(ByteBuffer.wrap(content.array(), MAGIC.length, content.length() - MAGIC.length));
        } catch (BufferUnderflowException | IOException e) {
            throw new IllegalArgumentException("it is cut off or damaged", e);
        }
    }

    private static KeySequenceFile read(ByteBuffer in) throws IOException {
        String keyClass = readString(in);
        StoredFile.require(
                keyClass.equals(TEXT) || BYTES_CLASSES.contains(keyClass),
                "its keys are " + keyClass + ", not Text or BytesWritable");
        Function<ByteBuffer, byte[]> readKey =
                from -> take(from, keyClass.equals(TEXT) ? readLength(from) : from.getInt());
        readString(in);
        boolean compressed = in.get() != 0;
        boolean inBlocks = in.get() != 0;
        String codec = compressed ? readString(in) : "";
        Map<String, String> metadata = new HashMap<>();
        for (int entries = in.getInt(); entries > 0; entries--) {
            metadata.put(readString(in), readString(in));
        }
        take(in, SYNC.length);
        List<byte[]> keys = new ArrayList<>();
        while (in.hasRemaining() && keys.size() < Limits.PARTS) {
            int recordLength = in.getInt();
            if (recordLength == SYNC_ESCAPE) {
                take(in, SYNC.length);
            } else {
                // Only values are compressed record by record.
                in.getInt();
                keys.add(readKey.apply(ByteBuffer.wrap(take(in, recordLength))));
            }
            if (inBlocks && in.hasRemaining()) {
                int count = readLength(in);
                take(in, readLength(in));
                ByteBuffer block = ByteBuffer.wrap(decompress(codec, take(in, readLength(in))));
                for (; count > 0 && keys.size() < Limits.PARTS; count--) {
                    keys.add(readKey.apply(block));
                }
                take(in, readLength(in));
                take(in, readLength(in));
            }
        }
        return new KeySequenceFile(keys, metadata);
    }

    private static byte[] decompress(String codec, byte[] block) throws IOException {
        InputStream stored = new ByteArrayInputStream(block);
        try (InputStream plain = switch (codec.substring(codec.lastIndexOf('.') + 1)) {
            case "DefaultCodec", "DeflateCodec" -> new InflaterInputStream(stored);
            case "GzipCodec" -> Compression.GZIP.decompress(stored);
            case "ZStandardCodec" -> Compression.ZSTD.decompress(stored);
            default -> throw new IllegalArgumentException("its keys are compressed with " + codec);
        }) {
            return plain.readNBytes(MOST_BLOCK_BYTES);
        }
    }

    private static String readString(ByteBuffer in) {
        return new String(take(in, readLength(in)), UTF_8);
    }

    private static int readLength(ByteBuffer in) {
        int first = in.get();
        int length = first >= -112 ? first : 0;
        for (int width = -112 - first; width > 0; width--) {
            length = length << 8 | (in.get() & 0xff);
        }
        return length;
    }

    private static byte[] take(ByteBuffer in, int length) {
        StoredFile.require(length >= 0 && length <= in.remaining(), "it is cut off or damaged");
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
