/** SequenceFiles, which the framework sorts record by record. */
@NullMarked
package org.totalsort.hadoop.sequence;

import org.jspecify.annotations.NullMarked;
