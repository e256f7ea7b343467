/** Finding records in bytes, and the values of keys in records. */
@NullMarked
package org.totalsort.format;

import org.jspecify.annotations.NullMarked;
