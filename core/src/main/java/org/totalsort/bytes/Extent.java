package org.totalsort.bytes;

/** How much of an item a comparison looks at; see {@link Layout}. */
public enum Extent {
    KEY,
    KEY_AND_TIEBREAK
}
