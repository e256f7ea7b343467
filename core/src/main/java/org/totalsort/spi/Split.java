package org.totalsort.spi;

import java.io.Serializable;
import java.util.List;

/** The input of one task. */
public interface Split extends Serializable {
    /** Its size in the store. */
    long bytes();

    /** About how large all its blocks will be. */
    long blockBytes();

    /** The hosts on which it is best read. */
    List<String> hosts();
}
