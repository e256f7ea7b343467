package org.totalsort.format;

import org.jspecify.annotations.Nullable;
import org.totalsort.model.Format;
import org.totalsort.model.Notation;
import org.totalsort.model.Order;

/** What one format knows about an input after looking at its head. Thread-safe. */
sealed interface Dialect permits LineDialect, TableDialect, JsonDialect {
    /** The order, with whatever the head has settled filled in. */
    Order order();

    Framing framing();

    /** The length of the header in the head, with its last terminator if it has one. */
    int headerLength();

    ValueFinder newFinder();

    default Notation notation() {
        return Notation.INFERRED;
    }

    /** The byte between the values of several keys in a query or a list of split points. */
    default byte valueSeparator() {
        return '\t';
    }

    /** Returns null if the head ends too soon to tell. Throws {@link MalformedException} if it has no header. */
    static @Nullable Dialect of(Order order, Head head) {
        if (order.format() instanceof Format.Table table) {
            return TableDialect.of(order, table, head);
        }
        if (order.format() instanceof Format.JsonLines json) {
            return new JsonDialect(order, json, head);
        }
        return LineDialect.of(order, head);
    }
}
