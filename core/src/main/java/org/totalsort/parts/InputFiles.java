package org.totalsort.parts;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Manifest;
import org.totalsort.model.Place;
import org.totalsort.model.SortException;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;
import org.totalsort.storage.StorageResolver;

/** Turns a name into the files to read. A directory must be whole: a job's output is all of its records, or refused. */
public final class InputFiles {
    private static final Pattern NUMBERED_PART = Pattern.compile("(part-(?:[rm]-)?)(\\d{5})(?:\\.[a-z0-9_.]+)?");

    /** How directories are named in which Hadoop, its object store committers and Spark keep unfinished work. */
    private static final List<String> UNFINISHED =
            List.of(PendingDirectory.STAGING, PendingDirectory.CLAIM, "__magic", ".spark-staging-");

    /** What {@code hadoop fs -put} adds to a name until the file is complete. */
    private static final String BEING_COPIED = "._COPYING_";

    private InputFiles() {}

    /**
     * Each stream or file, and for a directory the files below it in name order, except names that {@link Location#isHidden}.
     * Fails now for any that is missing.
     */
    public static List<Source> of(List<Place> places, StorageResolver storage) {
        List<Source> sources = new ArrayList<>();
        for (Place place : places) {
            if (place instanceof Place.Reading) {
                sources.add(storage.file(place));
            } else {
                storage.locate(place).matches().forEach(match -> add(match, sources));
            }
        }
        return sources;
    }

    /** A cycle of links ends in the system's own limit on them. */
    private static void add(Location location, List<Source> sources) {
        if (!location.isDirectory()) {
            sources.add(location.file());
            return;
        }
        List<Location> children = location.children();
        Set<String> names = children.stream().map(Location::fileName).collect(Collectors.toCollection(TreeSet::new));
        requireFinished(location, names);
        if (hasOurManifest(names)) {
            requireListedParts(location, names);
        } else if (names.contains(PendingDirectory.SUCCESS)) {
            requireEveryNumber(location, names);
        }
        boolean mapFile = names.containsAll(List.of("data", "index")) && isSequenceFile(location.child("index"));
        for (Location child : children) {
            if (mapFile ? child.fileName().equals("data") : !Location.isHidden(child.fileName())) {
                add(child, sources);
            }
        }
    }

    private static boolean hasOurManifest(Set<String> names) {
        return names.contains(ManifestFile.NAME)
                && (names.contains(PartitionFile.NAME) || names.stream().anyMatch(name -> name.startsWith("part-r-")));
    }

    /** Refuses a directory that a job is still writing, or was killed in. */
    private static void requireFinished(Location directory, Set<String> names) {
        for (String name : names) {
            if (name.endsWith(BEING_COPIED)) {
                throw Source.unfinished(directory.child(name).name());
            }
            if (!names.contains(PendingDirectory.SUCCESS) && UNFINISHED.stream().anyMatch(name::startsWith)) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        directory.name() + " has no _SUCCESS: its job is still running, or did not finish");
            }
        }
    }

    private static void requireListedParts(Location directory, Set<String> names) {
        for (Manifest.Part part : ManifestFile.read(
                        directory.child(ManifestFile.NAME).file())
                .manifest()
                .parts()) {
            if (!names.contains(part.name())) {
                throw incomplete(directory, part.name() + ", which its manifest lists, is missing");
            }
            if (directory.child(part.name()).file().size() != part.fileBytes()) {
                throw incomplete(directory, part.name() + " does not have the size that its manifest gives");
            }
        }
    }

    /** Hadoop numbers a job's parts from 0. */
    private static void requireEveryNumber(Location directory, Set<String> names) {
        Map<String, Integer> next = new HashMap<>();
        for (String name : names) {
            Matcher part = NUMBERED_PART.matcher(name);
            if (part.matches()) {
                int expected = next.getOrDefault(part.group(1), 0);
                int number = Integer.parseInt(part.group(2));
                if (number > expected) {
                    throw incomplete(
                            directory, String.format(Locale.ROOT, "%s%05d is missing", part.group(1), expected));
                }
                next.put(part.group(1), number + 1);
            }
        }
    }

    private static SortException incomplete(Location directory, String problem) {
        return new SortException(
                SortException.Kind.INPUT,
                directory.name() + " is incomplete: " + problem + "; to read what is there, name "
                        + directory.child("part-*").name());
    }

    private static boolean isSequenceFile(Location file) {
        if (file.isDirectory() || file.file().size() == Source.STREAM) {
            return false;
        }
        Buffer head = new Buffer();
        try (SourceReader reader = file.file().open()) {
            head.appendFrom(reader, Integer.BYTES);
        }
        return KeySequenceFile.startsOne(head);
    }
}
