package org.totalsort.embedded;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.format.KeyOrders;
import org.totalsort.model.Order;
import org.totalsort.parts.InputFiles;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.storage.Source;

/**
 * The inputs of a merge, with the parts of a directory as one.
 *
 * @param bytes the size of all records, or {@link Source#STREAM} if neither a file's size nor a manifest tells it
 */
record SortedSeries(List<List<RecordInput>> inputs, long bytes) {
    static SortedSeries of(List<InputFiles.Series> series, Dataset dataset) {
        List<List<RecordInput>> inputs = new ArrayList<>();
        long bytes = 0;
        int first = 0;
        for (InputFiles.Series each : series) {
            List<RecordInput> own =
                    dataset.inputs().subList(first, first + each.files().size());
            long size = each.manifest() == null
                    ? own.get(0).size()
                    : each.manifest().bytes();
            bytes = bytes == Source.STREAM || size == Source.STREAM ? Source.STREAM : bytes + size;
            inputs.add(own);
            first += own.size();
        }
        return new SortedSeries(inputs, bytes);
    }

    /** Keys without a type take the one that any parts among the inputs were sorted by. */
    static Order typed(Order order, List<InputFiles.Series> series) {
        for (InputFiles.Series each : series) {
            Order typed = each.manifest() == null
                    ? null
                    : KeyOrders.typedAs(order, each.manifest().order());
            if (typed != null
                    && KeyOrders.areAlike(typed, requireNonNull(each.manifest()).order())) {
                return typed;
            }
        }
        return order;
    }
}
