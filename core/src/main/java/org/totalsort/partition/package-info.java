/** Samplers, split points, the trie, and the files that describe a parts directory. */
@NullMarked
package org.totalsort.partition;

import org.jspecify.annotations.NullMarked;
