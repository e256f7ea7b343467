package org.totalsort.storage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.totalsort.cluster.Cluster;
import org.totalsort.codec.OutputNames;
import org.totalsort.model.Codec;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.parts.InputFiles;

/** Turns the places that users name into things that can be read and written. */
public final class StorageResolver {
    private final boolean onCluster;
    private final Map<String, String> settings;
    private final List<String> genericOptions;
    private @Nullable Cluster cluster;

    /** With {@code onCluster}, a plain name is on Hadoop's default file system. */
    public StorageResolver(boolean onCluster, Map<String, String> settings, List<String> genericOptions) {
        this.onCluster = onCluster;
        this.settings = settings;
        this.genericOptions = genericOptions;
    }

    public static StorageResolver local() {
        return new StorageResolver(false, Map.of(), List.of());
    }

    /** Whether a place can be reached only through Hadoop. */
    public static boolean isRemote(Place place) {
        if (!(place instanceof Place.Named named) || !named.name().contains(":/")) {
            return false;
        }
        return named.name().matches("(?s)([a-zA-Z][-+.a-zA-Z0-9]+://|hdfs:/).*")
                && !named.name().startsWith("file:");
    }

    /** The codec of an output file, which is {@code asked} for or else goes by its name. */
    public static Codec codecOf(Place place, @Nullable Codec asked) {
        String name = place instanceof Place.Named named
                ? named.name()
                : place instanceof Place.Local local ? local.path().toString() : "";
        return OutputNames.codecFor(name, asked);
    }

    /** Whether the cluster, if the job uses one, wants temporary data encrypted. */
    public boolean wantsEncryptedSpills(List<Place> used) {
        return (onCluster || used.stream().anyMatch(StorageResolver::isRemote))
                && cluster().encryptsIntermediateData();
    }

    public Cluster cluster() {
        if (cluster == null) {
            cluster = ServiceLoader.load(Cluster.Provider.class, StorageResolver.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> new SortException(
                            SortException.Kind.CLUSTER, "this job needs totalsort-hadoop and Hadoop on the class path"))
                    .connect(settings, genericOptions);
        }
        return cluster;
    }

    public Location locate(Place place) {
        if (place instanceof Place.Local local) {
            return new LocalLocation(local.path());
        }
        if (!(place instanceof Place.Named named)) {
            throw new SortException(SortException.Kind.OPTIONS, "this needs a file or directory by name, not a stream");
        }
        String name = named.name();
        if (name.startsWith("file:/")) {
            // As in Hadoop, the rest is a path, not something to percent-decode.
            return new LocalLocation(LocalLocation.pathOf(name.replaceFirst("^file:(//(localhost)?(?=/))?", "")), name);
        }
        return onCluster || isRemote(place)
                ? cluster().locate(name)
                : new LocalLocation(LocalLocation.pathOf(name), name);
    }

    /** Fails now for any input that is missing. */
    public List<Source> sources(List<Place> places) {
        List<Source> sources = new ArrayList<>();
        for (Place place : places) {
            if (place instanceof Place.Reading open) {
                sources.add(Source.ofStream(open.name(), () -> new ChannelInput(open.channel(), false)));
            } else {
                sources.addAll(InputFiles.of(locate(place)));
            }
        }
        return sources;
    }

    public Source file(Place place) {
        return place instanceof Place.Reading
                ? sources(List.of(place)).get(0)
                : locate(place).file();
    }

    public PendingFile createFile(Place place) {
        return place instanceof Place.Writing open
                ? PendingFile.borrowing(open.name(), open.stream())
                : locate(place).createFile();
    }
}
