/** The in-memory sort. It does no I/O and starts no thread. */
@NullMarked
package org.totalsort.kernel;

import org.jspecify.annotations.NullMarked;
