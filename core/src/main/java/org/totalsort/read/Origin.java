package org.totalsort.read;

import org.totalsort.bytes.Items;

/**
 * Where a batch of items can be read again.
 *
 * @param input the input that they all come from
 * @param records the record of each item, among the input's own bytes
 * @param offset where in the input the array of {@code records} would start
 * @param end where the input's bytes end in that array
 */
public record Origin(RecordInput input, Items records, long offset, int end) {}
