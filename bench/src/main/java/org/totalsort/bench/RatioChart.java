package org.totalsort.bench;

import java.util.Locale;
import java.util.Map;

/** Draws how many times faster than the best peer each workload is, as SVG. */
final class RatioChart {
    private static final int ROW = 20;
    private static final int LEFT = 90;
    private static final int WIDEST = 480;

    private RatioChart() {}

    static String draw(Map<String, Double> ratios) {
        double unit = WIDEST
                / ratios.values().stream()
                        .mapToDouble(Double::doubleValue)
                        .max()
                        .orElse(1);
        int height = ROW * (ratios.size() + 2);
        StringBuilder svg = new StringBuilder(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='%d' font-family='sans-serif' font-size='13'>",
                height));
        svg.append(format("<rect width='640' height='%d' fill='white'/>", height));
        svg.append(format("<text x='%d' y='16'>Times as fast as the fastest peer (the line is 1x)</text>", LEFT));
        int top = ROW + 8;
        for (Map.Entry<String, Double> ratio : ratios.entrySet()) {
            double width = unit * ratio.getValue();
            svg.append(format("<text x='%d' y='%d' text-anchor='end'>%s</text>", LEFT - 6, top + 12, ratio.getKey()));
            svg.append(format("<rect x='%d' y='%d' width='%.0f' height='15' fill='#3b7dbf'/>", LEFT, top, width));
            svg.append(format("<text x='%.0f' y='%d'>%.1fx</text>", LEFT + width + 5, top + 12, ratio.getValue()));
            top += ROW;
        }
        return svg + format("<path d='M%.0f %d V%d' stroke='black' stroke-dasharray='3'/>", LEFT + unit, ROW + 4, top)
                + "</svg>\n";
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String element, Object... values) {
        return String.format(Locale.ROOT, element, values) + "\n";
    }
}
