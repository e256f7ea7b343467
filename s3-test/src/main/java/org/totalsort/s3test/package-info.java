/** A real S3 server on loopback, behind a proxy that adds faults and delay. */
@NullMarked
package org.totalsort.s3test;

import org.jspecify.annotations.NullMarked;
