/** Amazon S3, and stores that speak its protocol, for the embedded engine. */
@NullMarked
package org.totalsort.s3;

import org.jspecify.annotations.NullMarked;
