/** From sorted items to the bytes of one file or of parts. */
@NullMarked
package org.totalsort.output;

import org.jspecify.annotations.NullMarked;
