/** Samplers, split points and the trie. */
@NullMarked
package org.totalsort.partition;

import org.jspecify.annotations.NullMarked;
