/** The parts directory: its manifest, its partition file, their versions, and its commit. */
@NullMarked
package org.totalsort.parts;

import org.jspecify.annotations.NullMarked;
