/** Spark as an engine. It only runs the core's tasks and moves their blocks. */
@NullMarked
package org.totalsort.spark;

import org.jspecify.annotations.NullMarked;
