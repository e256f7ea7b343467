/** Word loads, searching a word at a time, batches of records, and pooled memory under a budget. */
@NullMarked
package org.totalsort.bytes;

import org.jspecify.annotations.NullMarked;
