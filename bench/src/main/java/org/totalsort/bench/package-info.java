/** Measures totalsort beside other sorters. */
@NullMarked
package org.totalsort.bench;

import org.jspecify.annotations.NullMarked;
