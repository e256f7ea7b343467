package org.totalsort.cli;

import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;
import org.totalsort.SortedData;
import org.totalsort.model.FileRange;
import org.totalsort.model.Manifest;
import org.totalsort.model.Printable;
import org.totalsort.model.RawText;

/** Draws the parts of a directory as bars, or lists the points of a partition file. */
final class Chart {
    /** Beyond this, neighbouring parts share a row, so that the chart stays on one screen. */
    private static final int MOST_ROWS = 50;

    private static final int LEAST_KEY_WIDTH = 6;

    private final SortedData data;
    private final int width;

    Chart(SortedData data, int width) {
        this.data = data;
        this.width = width;
    }

    String draw() {
        List<FileRange> parts = data.ranges();
        return parts.isEmpty()
                ? listPoints()
                : data.manifest().map(this::describe).orElseGet(() -> describe(parts)) + drawParts(parts);
    }

    private String describe(Manifest manifest) {
        return String.format(
                        Locale.ROOT,
                        "%,d records, %s in %,d parts%n",
                        manifest.records(),
                        Summary.size(manifest.bytes()),
                        manifest.parts().size())
                + fit("order: " + OrderText.of(manifest.order()), width) + "\n" + Summary.balance(manifest) + "\n";
    }

    private static String describe(List<FileRange> parts) {
        LongSummaryStatistics sizes = parts.stream().mapToLong(FileRange::bytes).summaryStatistics();
        return String.format(
                        Locale.ROOT,
                        "%s in %,d parts, without a manifest%n",
                        Summary.size(sizes.getSum()),
                        parts.size())
                + Summary.balance(sizes.getSum() == 0 ? 1 : sizes.getMax() / sizes.getAverage(), parts.size()) + "\n";
    }

    private String listPoints() {
        List<String> points = data.splitPoints();
        StringBuilder text =
                new StringBuilder(points.size() + " split points, for " + (points.size() + 1) + " parts\n");
        for (int i = 0; i < points.size(); i++) {
            text.append(String.format(
                    Locale.ROOT, "%5d  %s%n", i + 1, fit(Printable.excerpt(RawText.encode(points.get(i))), width - 8)));
        }
        return text.toString();
    }

    private String drawParts(List<FileRange> parts) {
        int each = Math.max((parts.size() + MOST_ROWS - 1) / MOST_ROWS, 1);
        long largest = Math.max(parts.stream().mapToLong(FileRange::bytes).max().orElse(0), 1);
        int digits = Math.max(Integer.toString(parts.size() - 1).length(), each == 1 ? 4 : 2);
        int labelWidth = each == 1 ? digits : 2 * digits + 1;
        int barWidth = Math.max(Math.min(width / 5, 30), 4);
        int keyWidth = Math.max((width - labelWidth - barWidth - 16) / 2, LEAST_KEY_WIDTH);
        String row = "%" + labelWidth + "s %7s %-" + barWidth + "s  %s";
        StringBuilder text = new StringBuilder();
        text.append(String.format(row, each == 1 ? "part" : "parts", each == 1 ? "size" : "largest", "", "keys"))
                .append('\n');
        for (int from = 0; from < parts.size(); from += each) {
            List<FileRange> group = parts.subList(from, Math.min(from + each, parts.size()));
            long bytes = group.stream().mapToLong(FileRange::bytes).max().orElseThrow();
            String label = group.size() == 1 ? Integer.toString(from) : from + "-" + (from + group.size() - 1);
            String bar = "#".repeat((int) Math.ceil((double) bytes / largest * barWidth));
            text.append(String.format(row, label, Summary.size(bytes), bar, range(group, keyWidth))
                            .stripTrailing())
                    .append('\n');
        }
        return text.toString();
    }

    private String range(List<FileRange> group, int keyWidth) {
        List<FileRange> filled = group.stream().filter(part -> part.bytes() > 0).toList();
        return filled.isEmpty()
                ? "(empty)"
                : key(filled.get(0).first(), keyWidth) + " .. "
                        + key(filled.get(filled.size() - 1).last(), keyWidth);
    }

    private String key(@Nullable String record, int keyWidth) {
        return record == null ? "?" : fit(data.describeKey(record), keyWidth);
    }

    /** Cuts text to a number of columns, counting characters from East Asian scripts on as two. */
    private static String fit(String text, int columns) {
        int used = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            used += text.codePointAt(at) >= 0x1100 ? 2 : 1;
            if (used >= columns && text.offsetByCodePoints(at, 1) < text.length()) {
                return text.substring(0, at) + "~";
            }
        }
        return text;
    }
}
