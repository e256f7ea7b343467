package org.totalsort.cluster;

import java.util.ServiceLoader;
import java.util.function.Predicate;
import org.totalsort.model.Format;
import org.totalsort.model.SortException;
import org.totalsort.spi.EngineProvider;

/** Finds the engines on the class path. */
public final class Engines {
    private Engines() {}

    public static EngineProvider named(String name) {
        return find(
                engine -> engine.name().equals(name),
                "this job needs totalsort-" + name + " and that engine on the class path");
    }

    public static EngineProvider reading(Format format) {
        return find(
                engine -> engine.reads(format),
                "no engine on the class path reads this format; add totalsort-hadoop and Hadoop");
    }

    private static EngineProvider find(Predicate<EngineProvider> wanted, String otherwise) {
        return ServiceLoader.load(EngineProvider.class, Engines.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> new SortException(SortException.Kind.CLUSTER, otherwise));
    }
}
