/** The trie and the choice of split points, for jobs that shuffle keys of their own. */
@NullMarked
package org.totalsort.spi.routing;

import org.jspecify.annotations.NullMarked;
