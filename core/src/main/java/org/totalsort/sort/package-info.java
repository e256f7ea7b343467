/** Routing, buckets, spills, sorting ranges and merging. */
@NullMarked
package org.totalsort.sort;

import org.jspecify.annotations.NullMarked;
