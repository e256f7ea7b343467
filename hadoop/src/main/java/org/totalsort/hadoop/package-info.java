/** A total order for MapReduce jobs that have their own mapper and reducer, in either of Hadoop's APIs. */
@NullMarked
package org.totalsort.hadoop;

import org.jspecify.annotations.NullMarked;
