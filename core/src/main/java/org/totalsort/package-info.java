/**
 * Sorts data of any size, on one machine or on Hadoop. Start at {@link org.totalsort.SortJob} to sort, and at
 * {@link org.totalsort.SortedData} to check or search the result.
 */
@NullMarked
package org.totalsort;

import org.jspecify.annotations.NullMarked;
