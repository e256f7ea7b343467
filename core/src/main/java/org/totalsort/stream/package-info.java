/** Sorts whose records come from the caller's code and go back to it, one by one. */
@NullMarked
package org.totalsort.stream;

import org.jspecify.annotations.NullMarked;
