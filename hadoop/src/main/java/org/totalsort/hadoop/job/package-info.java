/** Preparing and running any MapReduce job: settings, jars, scratch space and failures. Not API. */
@NullMarked
package org.totalsort.hadoop.job;

import org.jspecify.annotations.NullMarked;
