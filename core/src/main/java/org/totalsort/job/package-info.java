/** The checked description of a job. Every rule on how options go together is here. */
@NullMarked
package org.totalsort.job;

import org.jspecify.annotations.NullMarked;
