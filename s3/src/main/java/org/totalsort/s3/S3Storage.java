package org.totalsort.s3;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.StorageProvider;

/** The service by which the core finds S3. Finding it loads none of the SDK's classes. */
public final class S3Storage implements StorageProvider {
    @Override
    public Set<String> schemes() {
        return Set.of("s3");
    }

    @Override
    public @Nullable String engine() {
        return null;
    }

    @Override
    public Location locate(String name, ClusterSettings settings) {
        return settings.shared(S3Store.class, unused -> new S3Store()).locate(name);
    }
}
