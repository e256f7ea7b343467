package org.totalsort.storage;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;

/** Turns the places that users name into things that can be read and written. */
public final class StorageResolver {
    /** One letter before a colon is a drive, and one slash after it is as likely to follow a file's name. */
    private static final String URI_START = "(?s)([a-zA-Z][-+.a-zA-Z0-9]+://|hdfs:/|file:/).*";

    private final @Nullable String engine;
    private final ClusterSettings settings;

    /** On a cluster's {@code engine}, all names are in that cluster's own stores. */
    public StorageResolver(@Nullable String engine, ClusterSettings settings) {
        this.engine = engine;
        this.settings = settings;
    }

    public static StorageResolver local() {
        return new StorageResolver(null, new ClusterSettings(Map.of(), List.of()));
    }

    public ClusterSettings settings() {
        return settings;
    }

    /** The scheme of a name, or nothing. */
    public static String schemeOf(String name) {
        return name.contains(":/") && name.matches(URI_START) ? name.substring(0, name.indexOf(':')) : "";
    }

    /** The engine that the first of these places to call for one runs on, or null. */
    public static @Nullable String engineFor(List<Place> places) {
        for (Place place : places) {
            StorageProvider provider = local().providerOf(place);
            if (provider != null && provider.engine() != null) {
                return provider.engine();
            }
        }
        return null;
    }

    /** Whether the store of any of these places wants temporary files encrypted. */
    public boolean encryptsTemporaryData(List<Place> places) {
        for (Place place : places) {
            StorageProvider provider = providerOf(place);
            if (provider != null && provider.encryptsTemporaryData(settings)) {
                return true;
            }
        }
        return false;
    }

    /** Null for a stream or a local file. */
    private @Nullable StorageProvider providerOf(Place place) {
        String scheme = place instanceof Place.Named named ? schemeOf(named.name()) : "file";
        if (scheme.equals("file") || (scheme.isEmpty() && engine == null)) {
            return null;
        }
        StorageProvider found = null;
        for (StorageProvider provider :
                ServiceLoader.load(StorageProvider.class, getClass().getClassLoader())) {
            if (engine != null && engine.equals(provider.engine())) {
                return provider;
            }
            found = provider.schemes().contains(scheme) || (found == null && provider.takesOtherSchemes())
                    ? provider
                    : found;
        }
        if (found == null && !scheme.isEmpty()) {
            throw new SortException(
                    SortException.Kind.CLUSTER,
                    scheme + ": URIs need " + (scheme.equals("s3") ? "totalsort-s3" : "totalsort-hadoop and Hadoop")
                            + " on the class path");
        }
        return scheme.isEmpty() ? null : found;
    }

    public Location locate(Place place) {
        if (place instanceof Place.Local local) {
            return new LocalLocation(local.path());
        }
        if (!(place instanceof Place.Named named)) {
            throw new SortException(SortException.Kind.OPTIONS, "this needs a file or directory by name, not a stream");
        }
        String name = named.name();
        StorageProvider provider = providerOf(place);
        if (provider != null) {
            return provider.locate(name, settings);
        }
        // As in Hadoop, the rest of a file URI is a path, not something to percent-decode.
        String path = schemeOf(name).isEmpty() ? name : name.replaceFirst("^file:(//(localhost)?(?=/))?", "");
        return new LocalLocation(LocalLocation.pathOf(path), name);
    }

    public Source file(Place place) {
        return place instanceof Place.Reading open
                ? OpenFile.of(open)
                : locate(place).file();
    }

    public PendingFile createFile(Place place) {
        return place instanceof Place.Writing open
                ? PendingFile.borrowing(open.name(), open.stream())
                : locate(place).createFile();
    }
}
