/** Spark's own sorts, for the benchmark. */
@NullMarked
package org.totalsort.sparktest;

import org.jspecify.annotations.NullMarked;
