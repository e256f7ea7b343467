/** The index by which tabix finds the features of a region in block gzip. */
@NullMarked
package org.totalsort.tabix;

import org.jspecify.annotations.NullMarked;
