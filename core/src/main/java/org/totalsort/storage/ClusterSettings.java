package org.totalsort.storage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What a job has been told about the cluster. Its store and its engine see the same object. Thread-safe. */
public final class ClusterSettings {
    private final Map<String, String> values;
    private final List<String> arguments;
    private final Map<Class<?>, Object> shared = new HashMap<>();

    /** The arguments are a cluster's own options as they stood on a command line, and go on top of the values. */
    public ClusterSettings(Map<String, String> values, List<String> arguments) {
        this.values = Map.copyOf(values);
        this.arguments = List.copyOf(arguments);
    }

    public Map<String, String> values() {
        return values;
    }

    public List<String> arguments() {
        return arguments;
    }

    /** What a provider makes of these settings, made only once. */
    public synchronized <T> T shared(Class<T> type, Function<ClusterSettings, T> maker) {
        return type.cast(shared.computeIfAbsent(type, absent -> maker.apply(this)));
    }
}
