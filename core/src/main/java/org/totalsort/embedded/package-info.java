/** A whole job on this machine. */
@NullMarked
package org.totalsort.embedded;

import org.jspecify.annotations.NullMarked;
