package org.totalsort.cli;

import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Progress;

/** Shows progress: on a terminal as one line that is redrawn and finally erased, elsewhere as a line now and then. */
final class ProgressLine implements Consumer<Progress>, AutoCloseable {
    /** A job that ends sooner than this needs no display, unless one is asked for. */
    private static final long QUIET_NANOS = 400_000_000;

    private static final long LOG_INTERVAL_NANOS = 2_000_000_000;
    private static final int WIDEST_BAR = 40;
    private static final String ERASE = "\r\033[K";

    private final Console console;
    private final boolean showsWhileWriting;
    private final long quietNanos;
    private final long began = System.nanoTime();
    private Progress.@Nullable Phase loggedPhase;
    private long logged;
    private int width;
    private boolean drawn;

    /** Output that goes to standard output may reach the same terminal, where a progress line would garble it. */
    ProgressLine(Console console, boolean asked, boolean showsWhileWriting) {
        quietNanos = asked ? 0 : QUIET_NANOS;
        this.console = console;
        this.showsWhileWriting = showsWhileWriting;
    }

    @Override
    public void accept(Progress progress) {
        long now = System.nanoTime();
        if (!console.errIsTerminal()) {
            if (progress.phase() != loggedPhase
                    || progress.doneBytes() == progress.totalBytes()
                    || now - logged > LOG_INTERVAL_NANOS) {
                console.err().println(describe(progress, 0));
                loggedPhase = progress.phase();
                logged = now;
            }
        } else if (!showsWhileWriting
                && progress.phase() != Progress.Phase.SAMPLE
                && progress.phase() != Progress.Phase.ROUTE) {
            close();
        } else if (now - began > quietNanos) {
            width = width == 0 ? console.width() : width;
            String line = describe(progress, Math.min(width - 1 - 60, WIDEST_BAR));
            console.err().print(ERASE + line.substring(0, Math.min(line.length(), width - 1)));
            console.err().flush();
            drawn = true;
        }
    }

    static String describe(Progress progress, int barWidth) {
        StringBuilder line = new StringBuilder(String.format("%-6s", Summary.name(progress.phase())));
        if (progress.totalBytes() > 0) {
            double share = Math.min((double) progress.doneBytes() / progress.totalBytes(), 1);
            int filled = (int) (share * barWidth);
            line.append(barWidth < 5 ? "" : " [" + "#".repeat(filled) + ".".repeat(barWidth - filled) + "]");
            line.append(String.format(Locale.ROOT, " %3.0f%%", Math.floor(100 * share)));
        }
        if (progress.doneBytes() > 0) {
            line.append(String.format(
                    "  %7s  %7s/s",
                    Summary.size(progress.doneBytes()), Summary.size((long) progress.bytesPerSecond())));
        }
        progress.timeLeft()
                .ifPresent(left -> line.append(
                        String.format(Locale.ROOT, "  %d:%02d left", left.toMinutes(), left.toSecondsPart())));
        return line.toString().stripTrailing();
    }

    @Override
    public void close() {
        if (drawn) {
            console.err().print(ERASE);
            console.err().flush();
            drawn = false;
        }
    }
}
