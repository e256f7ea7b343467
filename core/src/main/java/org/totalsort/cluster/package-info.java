/** All of a distributed sort that is not an engine's own. */
@NullMarked
package org.totalsort.cluster;

import org.jspecify.annotations.NullMarked;
