/** Questions about sorted data: is it in order, is it whole, and where is a key. */
@NullMarked
package org.totalsort.query;

import org.jspecify.annotations.NullMarked;
