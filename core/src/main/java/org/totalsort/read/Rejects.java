package org.totalsort.read;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.totalsort.bytes.Buffer;
import org.totalsort.runtime.Spool;
import org.totalsort.runtime.TempSpace;

/** Holds the records that a job sets aside, as threads meet them, and gives them back in input order. Thread-safe. */
public final class Rejects {
    private static final int HELD_BYTES = 1 << 20;

    /** Rejected records from one batch, which lie at {@code position} in the spool. */
    private record Run(int input, long offset, long position, int length) {}

    private final Map<RecordInput, Integer> ordinals = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private final Spool spool;
    private long count;

    public Rejects(TempSpace space) {
        spool = space.newSpool("the rejected records", HELD_BYTES);
    }

    /** Says that these inputs are about to be read, and come after all earlier ones. */
    public synchronized void expect(List<RecordInput> inputs) {
        inputs.forEach(input -> ordinals.putIfAbsent(input, ordinals.size()));
    }

    /** Takes records with their terminators, of which the first lies at {@code offset} in its input. */
    synchronized void add(RecordInput input, long offset, Buffer records, int recordCount) {
        runs.add(new Run(requireNonNull(ordinals.get(input)), offset, spool.size(), records.length()));
        spool.write(records.array(), 0, records.length());
        count += recordCount;
    }

    public synchronized long count() {
        return count;
    }

    /** Hands over whole records, some at a time. */
    public synchronized void forEach(Consumer<Buffer> consumer) {
        runs.sort(Comparator.comparingInt(Run::input).thenComparingLong(Run::offset));
        Buffer records = new Buffer();
        for (Run run : runs) {
            records.clear();
            records.appendFrom(spool.openPositional(), run.position, run.length);
            consumer.accept(records);
        }
    }
}
