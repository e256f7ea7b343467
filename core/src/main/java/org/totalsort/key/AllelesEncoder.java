package org.totalsort.key;

import org.totalsort.bytes.Buffer;

/** A list of alleles as {@code bcftools sort} compares it: allele by allele in lower case, and a shorter list first. */
final class AllelesEncoder implements KeyEncoder {
    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        byte[] target = out.reserve(to - from + 1);
        int length = out.length();
        boolean none = to - from == 1 && data[from] == '.';
        for (int at = from; at < to && !none; at++) {
            int value = data[at] & 0xff;
            target[length++] = (byte) (value == ',' ? 1 : Ascii.isLetter(value) ? value | 0x20 : Math.max(value, 2));
        }
        target[length] = 0;
        out.setLength(length + 1);
    }
}
