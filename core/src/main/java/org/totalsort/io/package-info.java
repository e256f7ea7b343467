/** Inputs, compression, checksummed spill files, and outputs that appear whole or not at all. */
@NullMarked
package org.totalsort.io;

import org.jspecify.annotations.NullMarked;
