package org.totalsort.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Format;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.Source;

/** An engine, found as a service by its name. It is loaded only when a job runs on it. */
public interface EngineProvider {
    /** The name that {@code --engine} takes. */
    String name();

    /** Whether {@link Shuffle#sortOpaque} takes this {@linkplain Format#isOpaque opaque} format. */
    default boolean reads(Format format) {
        return false;
    }

    /** Prepares for one job. It is told the inputs and any named output, so that it can keep its own files as safe. */
    Shuffle open(ClusterSettings settings, Resources resources, List<Source> inputs, @Nullable Location output);
}
