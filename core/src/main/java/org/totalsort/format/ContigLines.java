package org.totalsort.format;

import java.util.List;
import java.util.regex.Pattern;
import org.totalsort.model.Comparison;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;
import org.totalsort.model.RawText;

/** Takes the order of contigs from a VCF's header. */
final class ContigLines {
    private static final Pattern CONTIG =
            Pattern.compile("^##contig=<(?:[^>\\n]*?,)?? *ID=([^,>\\n]+)", Pattern.MULTILINE);

    private ContigLines() {}

    /** Leaves any other order as it is, and one whose contigs are listed already. */
    static Order apply(Order order, byte[] header) {
        if (order.format().preset() != Preset.VCF || order.keys().get(0).comparison() == Comparison.LIST) {
            return order;
        }
        List<String> contigs = CONTIG.matcher(RawText.decode(header))
                .results()
                .map(line -> line.group(1).strip())
                .toList();
        return contigs.isEmpty()
                ? order
                : order.withKeys(Preset.VCF.order(contigs).keys());
    }
}
