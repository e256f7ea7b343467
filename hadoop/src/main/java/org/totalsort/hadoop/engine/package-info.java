/** MapReduce as an engine: it runs the core's tasks, and shuffles their blocks. */
@NullMarked
package org.totalsort.hadoop.engine;

import org.jspecify.annotations.NullMarked;
