/** What an engine implements: it runs tasks and moves blocks. It may change between releases, with the engines. */
@NullMarked
package org.totalsort.spi;

import org.jspecify.annotations.NullMarked;
