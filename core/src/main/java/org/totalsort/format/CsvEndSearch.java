package org.totalsort.format;

import org.totalsort.bytes.Words;

/** Follows one long row of CSV by the rules of {@link CsvFraming}. */
final class CsvEndSearch implements Framing.EndSearch {
    private enum State {
        FIELD_START,
        UNQUOTED,
        QUOTED,
        AFTER_QUOTE,
        PADDING
    }

    private final CsvFraming framing;
    private State state = State.FIELD_START;

    CsvEndSearch(CsvFraming framing) {
        this.framing = framing;
    }

    @Override
    public boolean endsIn(byte[] data, int from, int to) {
        for (int at = from; at < to; at++) {
            if (state == State.QUOTED) {
                at = Words.indexOf(data, at, to, CsvFraming.QUOTE);
                state = at < to ? State.AFTER_QUOTE : state;
            } else if (data[at] == framing.terminator()) {
                return true;
            } else {
                state = after(data[at]);
            }
        }
        return false;
    }

    private State after(byte value) {
        if (value == framing.separator()) {
            return State.FIELD_START;
        }
        if (value == CsvFraming.QUOTE && (state == State.FIELD_START || state == State.AFTER_QUOTE)) {
            return State.QUOTED;
        }
        if (state == State.FIELD_START || state == State.UNQUOTED) {
            return State.UNQUOTED;
        }
        if (!framing.isPadding(value)) {
            throw CsvFraming.unclosed(0);
        }
        return State.PADDING;
    }

    @Override
    public void endOfInput() {
        if (state == State.QUOTED) {
            throw CsvFraming.unclosed(0);
        }
    }
}
