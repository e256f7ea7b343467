package org.totalsort.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.Head;
import org.totalsort.format.Inference;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.format.TypeEvidence;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/** Infers one schema from the heads of a series of inputs, and holds the later ones to it. Thread-safe once settled. */
final class SchemaSearch implements InputHead.HeaderRule {
    /** How far to read on for a value that settles what the first ones leave open. */
    private static final int MOST_OPEN_BYTES = 8 << 20;

    /** Of many tiny inputs, only so many are opened for the sake of their types. */
    private static final int MOST_INPUTS = 256;

    private record First(String name, Inference inference, Charset charset, TypeEvidence evidence) {}

    private final Order order;
    private final boolean severalInputs;
    private @Nullable First first;
    private long bytesSeen;

    /** What stands above the first entry of each log. It stays on top, once if several logs start alike. */
    private final Set<String> strayLines = new LinkedHashSet<>();

    private boolean settled;

    SchemaSearch(Order order, boolean severalInputs) {
        this.order = order;
        this.severalInputs = severalInputs;
    }

    boolean hasHeader() {
        return first != null;
    }

    /** Whether the head of one more input could change the schema. Small inputs count as if they were joined. */
    boolean wantsMore(int inputsSeen) {
        if (first == null || Inference.hasEntries(order)) {
            return true;
        }
        return inputsSeen < MOST_INPUTS
                && first.evidence.wantsRecords()
                && bytesSeen < (first.evidence.isOpen() ? MOST_OPEN_BYTES : InputHead.INFERENCE_BYTES);
    }

    /** Ends the search, which has seen the heads of {@code all} inputs or only of some. */
    Schema settle(boolean all) {
        settled = true;
        if (first == null) {
            return Inference.ofNothing(order);
        }
        if (!all) {
            first.evidence.missRecords();
        }
        Schema schema = first.evidence.settle();
        Buffer header = Buffer.of(schema.header());
        strayLines.forEach(lines -> header.write(RawText.encode(lines)));
        return schema.withHeader(header.toByteArray());
    }

    Charset charset() {
        return first == null ? UTF_8 : first.charset;
    }

    void requireColumns(BitSet seenKeys) {
        if (first != null) {
            first.inference.requireColumns(seenKeys);
        }
    }

    @Override
    public int headerLength(String name, Head head, Charset charset) {
        if (head.complete()
                && (head.length() == 0
                        || (order.format() instanceof Format.Table && head.isBlank() && severalInputs))) {
            return head.length();
        }
        First known = first;
        if (known != null
                && order.format().preset() == Preset.GFF
                && head.startsWith(0, known.inference.schema().header())) {
            // In GFF a comment may stand among the features, and so at the start of a part.
            return known.inference.headerLength();
        }
        Inference own = known == null ? Inference.of(order, head) : Inference.ofHeader(orderOfLater(known), head);
        if (own == null) {
            return NEEDS_MORE;
        }
        if (known == null) {
            known = new First(name, own, charset, new TypeEvidence(own.schema()));
        } else if (!own.hasSameHeader(known.inference) || !charset.equals(known.charset)) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    "the " + (charset.equals(known.charset) ? "header" : "encoding") + " of " + name
                            + " differs from that of " + known.name
                            + own.firstLineNotIn(known.inference)
                                    .map(line -> ", as in '" + line + "'")
                                    .orElse("") + "; make them the same, or sort them apart");
        }
        String stray = RawText.decode(own.strayLines(head));
        if (settled && !stray.isEmpty() && !strayLines.contains(stray)) {
            throw new MalformedException(
                    "the first line does not match --record-start; give this pipe first, or save it as a file", 0);
        }
        if (settled) {
            return own.headerLength();
        }
        known.evidence.add(own, head);
        if (!head.complete() && known.evidence.isOpen() && bytesSeen + head.length() < MOST_OPEN_BYTES) {
            return NEEDS_MORE;
        }
        if (!head.complete()) {
            known.evidence.missRecords();
        }
        first = known;
        strayLines.add(stray);
        bytesSeen += head.length();
        return own.headerLength();
    }

    /** Without a header, a few rows cannot be counted on to show their separator again. */
    private Order orderOfLater(First known) {
        return order.format().conventions().header().named()
                ? order
                : known.inference.schema().order();
    }
}
