/** Hadoop's file systems as a store. */
@NullMarked
package org.totalsort.hadoop.storage;

import org.jspecify.annotations.NullMarked;
