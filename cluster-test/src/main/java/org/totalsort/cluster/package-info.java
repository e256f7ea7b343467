/** A Hadoop cluster inside one JVM, for tests and benchmarks. */
@NullMarked
package org.totalsort.cluster;

import org.jspecify.annotations.NullMarked;
