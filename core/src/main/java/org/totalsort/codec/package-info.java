/** Compression, character sets and containers: what lies between a file's bytes and its records. */
@NullMarked
package org.totalsort.codec;

import org.jspecify.annotations.NullMarked;
