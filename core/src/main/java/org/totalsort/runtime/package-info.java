/** A running job's memory, threads, temporary space and progress. */
@NullMarked
package org.totalsort.runtime;

import org.jspecify.annotations.NullMarked;
