package org.totalsort.format;

import org.totalsort.model.Limits;

/** Follows one long row of CSV by the rules of {@link CsvFraming}. A tolerant framing is left to judge a stray quote. */
final class CsvEndSearch implements Framing.EndSearch {
    private enum State {
        FIELD_START,
        UNQUOTED,
        QUOTED,
        AFTER_QUOTE,
        PADDING,
        STRAY
    }

    private final CsvFraming framing;
    private State state = State.FIELD_START;

    /** The last byte, or 0 if that was covered by the one before it. */
    private byte previous;

    private long quotedBytes;

    CsvEndSearch(CsvFraming framing) {
        this.framing = framing;
    }

    @Override
    public boolean endsIn(byte[] data, int from, int to) {
        for (int at = from; at < to && state != State.STRAY; at++) {
            boolean covered = framing.escapes().covers(previous, data[at]);
            previous = covered ? 0 : data[at];
            if (state == State.QUOTED) {
                state = previous == CsvFraming.QUOTE ? State.AFTER_QUOTE : state;
                quotedBytes++;
            } else if (previous == framing.terminator()) {
                return true;
            } else {
                state = after(previous);
            }
        }
        if (state == State.STRAY && !framing.tolerant()) {
            throw CsvFraming.unclosed(0, false);
        }
        return state == State.STRAY || (framing.tolerant() && quotedBytes > Limits.QUOTED_BYTES_WITH_REJECTS);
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
        return framing.isPadding(value) ? State.PADDING : State.STRAY;
    }

    @Override
    public void endOfInput() {
        if (state == State.QUOTED && !framing.tolerant()) {
            throw CsvFraming.unclosed(0, false);
        }
    }
}
