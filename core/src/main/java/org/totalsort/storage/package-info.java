/** Locations, reads by position and commits: what a store provides, and the provider for local files. */
@NullMarked
package org.totalsort.storage;

import org.jspecify.annotations.NullMarked;
