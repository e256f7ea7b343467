/** How tasks get their splits and leave their files. */
@NullMarked
package org.totalsort.hadoop.task;

import org.jspecify.annotations.NullMarked;
