/** From inputs to batches of items: in parallel, in sequence, or from any position. */
@NullMarked
package org.totalsort.read;

import org.jspecify.annotations.NullMarked;
