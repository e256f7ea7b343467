package org.totalsort.key;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;

/** Encodes Java's values so that they order as their {@code compareTo} does. No encoding is a prefix of another. */
public final class ObjectKeys {
    private static final KeyEncoder TEXT = new TextEncoder();

    private ObjectKeys() {}

    /** By UTF-16 units, each one higher so that zero can end the string. */
    public static void writeString(String value, Buffer out) {
        int length = value.length();
        byte[] target = out.reserve(length + 1);
        int start = out.length();
        int at = 0;
        for (char unit; at < length && (unit = value.charAt(at)) < Byte.MAX_VALUE; at++) {
            target[start + at] = (byte) (unit + 1);
        }
        out.setLength(start + at);
        for (; at < length; at++) {
            Utf8.append(value.charAt(at) + 1, out);
        }
        out.write(0);
    }

    /** A byte for the sign and the size, and then only the bytes that the number needs. */
    public static void writeLong(long value, Buffer out) {
        int bytes = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value ^ (value >> 63))) >>> 3;
        byte[] target = out.reserve(1 + Long.BYTES);
        target[out.length()] = (byte) (value < 0 ? 0x7f - bytes : 0x80 + bytes);
        Words.store(target, out.length() + 1, Long.reverseBytes(value << (Long.SIZE - 8 * bytes)));
        out.setLength(out.length() + 1 + bytes);
    }

    /** Minus zero precedes zero, and all NaNs come last and are equal. */
    public static void writeDouble(double value, Buffer out) {
        long bits = Double.doubleToLongBits(value);
        Decimals.writeBigEndian(bits ^ ((bits >> 63) | Long.MIN_VALUE), Long.BYTES, out);
    }

    /** As unsigned bytes. */
    public static void writeBytes(byte[] value, Buffer out) {
        TEXT.encode(Arrays.copyOf(value, value.length + Words.PADDING), 0, value.length, out);
    }

    public static void writeDecimal(BigDecimal value, Buffer out) {
        Decimals.write(value.abs(), value.signum() < 0, out);
    }

    public static void writeInstant(Instant value, Buffer out) {
        writeLong(value.getEpochSecond(), out);
        writeLong(value.getNano(), out);
    }
}
