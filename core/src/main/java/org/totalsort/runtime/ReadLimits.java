package org.totalsort.runtime;

import java.util.List;
import org.totalsort.storage.LocalLocation;

/**
 * What reading an input may use.
 *
 * @param space where a long record from a stream waits until it is known to end
 * @param decoderBytes the most memory that one file's decompressor may take
 */
public record ReadLimits(TempSpace space, long decoderBytes) {
    /** For reading outside a job, which has no budget. */
    public static ReadLimits none() {
        return new ReadLimits(new TempSpace(List.of(LocalLocation.temporaryDirectory()), false, false), Long.MAX_VALUE);
    }
}
