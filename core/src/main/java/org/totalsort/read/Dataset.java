package org.totalsort.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Content;
import org.totalsort.format.Head;
import org.totalsort.format.Inference;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.SortException;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.storage.Source;

/** Inputs that share one schema, which comes from the first that is not empty. */
public final class Dataset implements AutoCloseable {
    private final Order order;
    private final List<RecordInput> inputs = new ArrayList<>();
    private @Nullable Schema schema;

    /** Null where the schema was known beforehand. */
    private @Nullable Inference inference;

    private String firstName = "";
    private Charset charset = UTF_8;

    private Dataset(Order order) {
        this.order = order;
    }

    /** Reads no more than the first header. Each other one is checked when its input is first used. */
    public static Dataset open(List<Source> sources, Order order, ReadLimits limits) {
        Dataset dataset = new Dataset(order);
        dataset.add(sources, signsOf(order.format()), dataset::findHeader, Inference.needsHead(order.format()), limits);
        try {
            for (int i = 0; dataset.schema == null && i < sources.size(); i++) {
                dataset.inputs.get(i).encoding();
            }
        } catch (RuntimeException e) {
            dataset.close();
            throw e;
        }
        if (dataset.schema == null) {
            dataset.schema = Inference.ofWhole(order, new byte[0]).schema();
        }
        return dataset;
    }

    private static Content.Signs signsOf(Format format) {
        if (format instanceof Format.Lines lines) {
            return new Content.Signs(!lines.anyBytes(), !lines.anyBytes(), lines.zeroTerminated());
        }
        boolean text = !(format instanceof Format.Fixed);
        return new Content.Signs(text, text, false);
    }

    private void add(
            List<Source> sources, Content.Signs signs, InputHead.HeaderRule rule, boolean infers, ReadLimits limits) {
        for (Source source : sources) {
            inputs.add(new RecordInput(
                    source, source.size(), limits, () -> InputHead.read(source, signs, rule, infers, limits)));
        }
    }

    /**
     * Outputs that start with exactly the header of {@code schema}. Sorting can bring records to the top that would pass for
     * more header.
     */
    public static Dataset ofOutputs(List<Source> sources, Schema schema) {
        return ofKnown(sources, schema, signsOf(schema.order().format()));
    }

    /** Like {@link #ofOutputs}, for parts. Their names tell how they are compressed, whatever record comes first. */
    public static Dataset ofParts(List<Source> sources, Schema schema) {
        return ofKnown(
                sources,
                schema,
                new Content.Signs(false, Head.ofWhole(schema.header()).textStart() > 0, false));
    }

    private static Dataset ofKnown(List<Source> sources, Schema schema, Content.Signs signs) {
        Dataset dataset = new Dataset(schema.order());
        dataset.schema = schema;
        byte[] header = schema.header();
        InputHead.HeaderRule rule = (name, head, charset) -> {
            if (head.length() < header.length && !head.complete()) {
                return InputHead.HeaderRule.NEEDS_MORE;
            }
            if (!Arrays.equals(header, 0, header.length, head.data(), 0, Math.min(header.length, head.length()))) {
                throw new MalformedException("the header is not the expected one", 0);
            }
            return header.length;
        };
        dataset.add(sources, signs, rule, false, ReadLimits.none());
        return dataset;
    }

    /** Records under a known schema. */
    public static Dataset of(List<RecordInput> inputs, Schema schema, Charset charset) {
        Dataset dataset = new Dataset(schema.order());
        dataset.inputs.addAll(inputs);
        dataset.schema = schema;
        dataset.charset = charset;
        return dataset;
    }

    /** The same records, or those that are left of them, read from other inputs. */
    public Dataset readFrom(List<RecordInput> others) {
        Dataset dataset = of(others, schema(), charset);
        dataset.inference = inference;
        return dataset;
    }

    /** Refuses a key that no record had, given those that some record did. */
    public void requireColumns(BitSet seenKeys) {
        if (inference != null) {
            inference.requireColumns(seenKeys);
        }
    }

    private int findHeader(String name, Head head, Charset inputCharset) {
        if (head.complete()
                && (head.length() == 0
                        || (order.format() instanceof Format.Table && head.isBlank() && inputs.size() > 1))) {
            return head.length();
        }
        Inference first = inference;
        Inference own = first == null ? Inference.of(order, head) : Inference.ofHeader(order, head);
        if (own == null) {
            return InputHead.HeaderRule.NEEDS_MORE;
        }
        if (first == null) {
            inference = own;
            schema = own.schema();
            firstName = name;
            charset = inputCharset;
        } else if (!own.hasSameHeader(first) || !inputCharset.equals(charset)) {
            String what = inputCharset.equals(charset) ? "header" : "encoding";
            throw new SortException(
                    SortException.Kind.INPUT,
                    "the " + what + " of " + name + " differs from that of " + firstName
                            + "; make them the same, or sort them apart");
        }
        return own.headerLength();
    }

    public Schema schema() {
        return requireNonNull(schema);
    }

    public List<RecordInput> inputs() {
        return inputs;
    }

    /** What the records were turned into UTF-8 from, and are to be turned back into. */
    public Charset charset() {
        return charset;
    }

    /** The bytes of all records, or {@link Source#STREAM} if any input has no size. */
    public long size() {
        long total = 0;
        for (RecordInput input : inputs) {
            if (input.size() == Source.STREAM) {
                return Source.STREAM;
            }
            total += input.size();
        }
        return total;
    }

    @Override
    public void close() {
        inputs.forEach(RecordInput::release);
    }
}
