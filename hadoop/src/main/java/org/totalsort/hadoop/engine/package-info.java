/** The MapReduce engine. It is reached through {@link org.totalsort.SortJob}, and is not API. */
@NullMarked
package org.totalsort.hadoop.engine;

import org.jspecify.annotations.NullMarked;
