/** Encoders that turn a value into bytes whose unsigned order is the wanted order. */
@NullMarked
package org.totalsort.key;

import org.jspecify.annotations.NullMarked;
