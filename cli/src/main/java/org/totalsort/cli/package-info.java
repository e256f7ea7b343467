/** The command line: a thin layer over the API, with its progress display and charts. */
@NullMarked
package org.totalsort.cli;

import org.jspecify.annotations.NullMarked;
