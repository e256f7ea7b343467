package org.totalsort.storage;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of store, found as a service by the scheme of a URI. It is loaded only when a job names such a URI. */
public interface StorageProvider {
    /** The schemes that it serves. */
    Set<String> schemes();

    /** Whether it is to be tried for all schemes that no other provider names. */
    default boolean takesOtherSchemes() {
        return false;
    }

    /**
     * The engine that its URIs run on unless the job names another. On that engine, every name but a file URI is this
     * provider's. Null leaves both to this machine.
     */
    @Nullable
    String engine();

    Location locate(String name, ClusterSettings settings);

    /** Whether a job that uses this store must encrypt its temporary files. */
    default boolean encryptsTemporaryData(ClusterSettings settings) {
        return false;
    }
}
