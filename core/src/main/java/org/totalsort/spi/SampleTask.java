package org.totalsort.spi;

import java.io.Serializable;

/** Samples one split. */
public interface SampleTask extends Serializable {
    /** Returns what the client is to be given. */
    byte[] sample(Split split, TaskContext context);
}
