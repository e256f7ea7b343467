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
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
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

    private static final Set<String> INDEX_SUFFIXES = Set.of(".tbi", ".csi", ".gzi", ".idx", ".fai", ".md5", ".sha256");

    private InputFiles() {}

    /**
     * Files whose records follow one another: the parts of one directory, or any other file alone.
     *
     * @param manifest that of the parts, or null
     */
    public record Series(List<Source> files, @Nullable Manifest manifest) {}

    /**
     * Each stream or file, and for a directory the files below it in name order, except indexes and names that {@link
     * Location#isHidden}. Fails now for any that is missing.
     */
    public static List<Source> of(List<Place> places, StorageResolver storage) {
        return filesOf(series(places, storage));
    }

    public static List<Source> filesOf(List<Series> series) {
        return series.stream().flatMap(each -> each.files.stream()).toList();
    }

    /** The same files, with the parts of a directory together. */
    private static List<Series> series(List<Place> places, StorageResolver storage) {
        List<Series> series = new ArrayList<>();
        for (Place place : places) {
            if (place instanceof Place.Reading) {
                series.add(new Series(List.of(storage.file(place)), null));
            } else {
                storage.locate(place).matches().forEach(match -> add(match, series));
            }
        }
        return series;
    }

    /** The inputs of a sort. Refuses parts whose headers, one for each, it would take for records. */
    public static List<Series> toSort(JobSpec spec, StorageResolver storage) {
        List<Series> series = series(spec.inputs(), storage);
        if (spec.order().format() instanceof Format.Lines lines && !lines.anyBytes() && !hasHeader(lines)) {
            for (Series each : series) {
                if (each.manifest != null && hasHeader(each.manifest.order().format())) {
                    throw new SortException(
                            SortException.Kind.OPTIONS,
                            each.files.get(0).name()
                                    + " and the other parts each start with a header; give the options that they were sorted with,"
                                    + " or --format lines to sort the headers too");
                }
            }
        }
        return series;
    }

    private static boolean hasHeader(Format format) {
        Header header = format.conventions().header();
        return header.isExplicit() || (format instanceof Format.Table && header.named());
    }

    /** Whether a name is that of an index or a checksum of one of the other files. */
    public static boolean isIndexOfAny(String name, Set<String> others) {
        int dot = name.lastIndexOf('.');
        return dot > 0 && INDEX_SUFFIXES.contains(name.substring(dot)) && others.contains(name.substring(0, dot));
    }

    /** A cycle of links ends in the system's own limit on them. */
    private static void add(Location location, List<Series> series) {
        if (!location.isDirectory()) {
            series.add(new Series(List.of(location.file()), null));
            return;
        }
        List<Location> children = location.children();
        Set<String> names = children.stream().map(Location::fileName).collect(Collectors.toCollection(TreeSet::new));
        requireFinished(location, names);
        Manifest manifest = hasOurManifest(names) ? requireListedParts(location, names) : null;
        if (manifest == null && names.contains(PendingDirectory.SUCCESS)) {
            requireEveryNumber(location, names);
        }
        boolean mapFile = names.containsAll(List.of("data", "index")) && isSequenceFile(location.child("index"));
        List<Series> own = new ArrayList<>();
        for (Location child : children) {
            String name = child.fileName();
            if (mapFile ? name.equals("data") : !Location.isHidden(name) && !isIndexOfAny(name, names)) {
                add(child, own);
            }
        }
        boolean onlyParts = manifest != null
                && !manifest.counted()
                && own.size() == manifest.parts().size();
        series.addAll(onlyParts ? List.of(new Series(filesOf(own), manifest)) : own);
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

    private static Manifest requireListedParts(Location directory, Set<String> names) {
        Manifest manifest =
                ManifestFile.read(directory.child(ManifestFile.NAME).file()).manifest();
        for (Manifest.Part part : manifest.parts()) {
            if (!names.contains(part.name())) {
                throw incomplete(directory, part.name() + ", which its manifest lists, is missing");
            }
            if (directory.child(part.name()).file().size() != part.fileBytes()) {
                throw incomplete(directory, part.name() + " does not have the size that its manifest gives");
            }
        }
        return manifest;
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
