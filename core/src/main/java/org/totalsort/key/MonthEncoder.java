package org.totalsort.key;

import java.util.List;
import org.totalsort.bytes.Buffer;

/** GNU sort's {@code -M}: the month whose first three letters the value starts with, after any that is none. */
final class MonthEncoder implements KeyEncoder {
    private static final List<String> MONTHS =
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int start = Ascii.skipBlanks(data, from, to);
        int month = MONTHS.size();
        while (month > 0 && !Ascii.startsWith(data, start, to, MONTHS.get(month - 1))) {
            month--;
        }
        out.write(month);
    }
}
