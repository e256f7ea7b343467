package org.totalsort;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.Schema;
import org.totalsort.job.JobRules;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.output.OutputEncoding;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.StorageResolver;

/** Generates the 100-byte records of the sort benchmarks, exactly as Hadoop's TeraGen and gensort do. */
public final class TeraGen {
    /** The size of a record. */
    public static final int RECORD_BYTES = 100;

    /** The size of the key at the start of a record. */
    public static final int KEY_BYTES = 10;

    // The generator is x = a * x + c, modulo 2 to the 128th.
    private static final long A_HIGH = 0x2360ED051FC65DA4L;
    private static final long A_LOW = 0x4385DF649FCCF645L;
    private static final long C_HIGH = 0x4A696D4772617952L;
    private static final long C_LOW = 0x4950202020202001L;

    private static final int BATCH_RECORDS = 4096;
    private static final byte[] HEX = "0123456789ABCDEF".getBytes(US_ASCII);

    private long high;
    private long low;

    private TeraGen() {}

    /** Writes the first {@code records} records: binary ones, or gensort's printable ones, which end in CR LF. */
    public static void write(long records, boolean ascii, Place output) {
        if (records < 0) {
            throw new SortException(SortException.Kind.OPTIONS, "--records cannot be negative");
        }
        TeraGen generator = new TeraGen();
        OutputEncoding encoding = new OutputEncoding(
                Schema.ofPlain(Order.lines(), List.of(), new byte[0]), false, UTF_8, JobRules.codecOf(output, null));
        Buffer encoded = new Buffer();
        try (PendingFile file = StorageResolver.local().createFile(output)) {
            file.write(encoding.prologue());
            for (long done = 0; done < records; done += BATCH_RECORDS) {
                encoded.clear();
                encoding.encode(generator.next(done, (int) Math.min(BATCH_RECORDS, records - done), ascii), encoded);
                file.write(encoded.array(), 0, encoded.length());
            }
            file.write(encoding.epilogue(records));
            file.commit();
        }
    }

    private Buffer next(long first, int count, boolean ascii) {
        Buffer batch = new Buffer();
        ByteBuffer out = ByteBuffer.wrap(batch.reserve(count * RECORD_BYTES));
        for (long number = first; number < first + count; number++) {
            step();
            if (ascii) {
                putBase95(out, high, 8);
                putBase95(out, low, 2);
                putHex(out.putShort((short) 0x2020), number, 32, 1);
                putHex(out.putShort((short) 0x2020), low, 13, 4);
                out.putShort((short) 0x0d0a);
            } else {
                putHex(out.putLong(high).putShort((short) (low >>> 48)).putShort((short) 0x0011), number, 32, 1);
                putHex(out.putInt(0x8899aabb), low, 12, 4);
                out.putInt(0xccddeeff);
            }
        }
        batch.setLength(out.position());
        return batch;
    }

    private void step() {
        long carried = Math.multiplyHigh(low, A_LOW) + (low < 0 ? A_LOW : 0);
        long product = low * A_LOW;
        high = high * A_LOW
                + low * A_HIGH
                + carried
                + C_HIGH
                + (Long.compareUnsigned(product + C_LOW, product) < 0 ? 1 : 0);
        low = product + C_LOW;
    }

    private static void putBase95(ByteBuffer out, long value, int digits) {
        for (int i = 0; i < digits; i++) {
            long quotient = Long.divideUnsigned(value, 95);
            out.put((byte) (' ' + value - quotient * 95));
            value = quotient;
        }
    }

    private static void putHex(ByteBuffer out, long value, int digits, int repeats) {
        for (int digit = digits - 1; digit >= 0; digit--) {
            byte character = HEX[digit < 16 ? (int) (value >>> (4 * digit)) & 0xf : 0];
            for (int i = 0; i < repeats; i++) {
                out.put(character);
            }
        }
    }
}
