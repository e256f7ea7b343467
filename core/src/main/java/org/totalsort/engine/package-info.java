/** The embedded engine: it routes, spills, sorts and merges, and it owns the only threads. */
@NullMarked
package org.totalsort.engine;

import org.jspecify.annotations.NullMarked;
