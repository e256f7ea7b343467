/** The immutable values that describe a job and its result. */
@NullMarked
package org.totalsort.model;

import org.jspecify.annotations.NullMarked;
