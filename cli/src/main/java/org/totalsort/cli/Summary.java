package org.totalsort.cli;

import java.util.List;
import java.util.Locale;
import org.totalsort.model.Manifest;
import org.totalsort.model.Printable;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;

/** Sizes, times and reports in words. */
final class Summary {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");
    private static final int MOST_HOT_KEYS = 5;

    private Summary() {}

    static String size(long count) {
        double bytes = (double) count;
        int unit = 0;
        for (; bytes >= 999.5 && unit + 1 < UNITS.size(); unit++) {
            bytes /= 1000;
        }
        return String.format(Locale.ROOT, unit == 0 || bytes >= 99.95 ? "%.0f %s" : "%.1f %s", bytes, UNITS.get(unit));
    }

    static String name(Progress.Phase phase) {
        return phase.name().toLowerCase(Locale.ROOT);
    }

    static String of(Report report) {
        StringBuilder text = new StringBuilder();
        text.append("records in: ").append(report.recordsIn()).append('\n');
        text.append("records out: ").append(report.recordsOut()).append('\n');
        text.append(report.recordsRejected() == 0 ? "" : "records rejected: " + report.recordsRejected() + "\n");
        text.append("order: ").append(OrderText.of(report.order())).append('\n');
        text.append("bytes in: ").append(report.bytesIn()).append('\n');
        text.append("bytes spilled: ").append(report.bytesSpilled()).append('\n');
        report.phases()
                .forEach((phase, time) -> text.append(
                        String.format(Locale.ROOT, "time to %s: %.3f s%n", name(phase), time.toNanos() / 1e9)));
        Manifest manifest = report.manifest();
        return text + (manifest == null ? "" : balance(manifest));
    }

    static String balance(double balance, int parts) {
        return String.format(Locale.ROOT, "balance: %.3f (the largest of %d parts over the mean)%n", balance, parts);
    }

    static String balance(Manifest manifest) {
        StringBuilder text =
                new StringBuilder(balance(manifest.balance(), manifest.parts().size()));
        manifest.hotKeys().stream()
                .limit(MOST_HOT_KEYS)
                .forEach(hot -> text.append(String.format(
                        Locale.ROOT,
                        "hot key: '%s' is %.1f%% of the bytes%n",
                        Printable.of(hot.key()),
                        100 * hot.share())));
        return text + (manifest.hotKeys().isEmpty() ? "" : "--spread lets a key span parts\n");
    }
}
