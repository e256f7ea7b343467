package org.totalsort.query;

import java.io.OutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Printable;
import org.totalsort.model.SortException;
import org.totalsort.model.Verdict;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartitionFile;
import org.totalsort.parts.PartsDescription;
import org.totalsort.read.Dataset;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Workers;
import org.totalsort.sort.Sorter;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;

/** Checks an output for order, against its manifest, and against the input that it was sorted from. */
public final class Verifier {
    private final JobContext context;
    private final List<String> problems = Collections.synchronizedList(new ArrayList<>());

    public Verifier(JobContext context) {
        this.context = context;
    }

    /** Checks files that have no manifest. */
    public Verdict verify(List<Source> output, Order order, @Nullable List<Source> against) {
        if (against == null) {
            try (Dataset files = Dataset.open(output, order, context.readLimits())) {
                return verdict(scan(files), null);
            }
        }
        try (Dataset input = Dataset.open(against, order, context.readLimits());
                Dataset files = Dataset.ofOutputs(output, input.schema())) {
            return verdict(scan(files), input);
        }
    }

    /** Checks a parts directory. Parts that are missing or altered are reported and not read as records. */
    public Verdict verify(Location directory, PartsDescription description, @Nullable List<Source> against) {
        Manifest manifest = description.manifest();
        List<Source> intact = intactParts(directory, manifest);
        checkPartitionFile(directory.child(PartitionFile.NAME), description.partitionFileCrc());
        Schema schema = description.schemaOfParts().orElse(null);
        if (schema == null) {
            if (against != null) {
                throw new SortException(
                        SortException.Kind.OPTIONS,
                        "--against cannot check counted records, or an engine's own format");
            }
            return new Verdict(manifest.records(), BigInteger.ZERO, problems);
        }

        try (Dataset files = Dataset.ofParts(intact, schema);
                Dataset input = against == null
                        ? null
                        : Dataset.open(against, manifest.order(), context.readLimits())
                                .withNotationOf(schema)) {
            List<Scan> scans;
            try {
                scans = scan(files);
            } catch (BadRecordException e) {
                // The parts are as they were written, so the fault is in what is said of them.
                problem(directory.child(ManifestFile.NAME).name() + " does not describe the parts: " + e.getMessage());
                return new Verdict(0, BigInteger.ZERO, problems);
            }
            if (problems.isEmpty()) {
                DescriptionCheck check = new DescriptionCheck(directory, manifest, scans, this::problem);
                check.checkManifest();
                check.checkSplitPoints(schema);
            }
            return verdict(scans, input);
        }
    }

    private void checkPartitionFile(Location file, @Nullable Long crc) {
        if (!file.exists()) {
            problem(file.name() + " is missing");
        } else if (crc != null && crc != checksumOf(file.file())) {
            problem(file.name() + " was altered: its checksum is not the manifest's");
        }
    }

    private static long checksumOf(Source file) {
        return file.copyTo(PendingFile.borrowing("nothing", OutputStream.nullOutputStream()));
    }

    private List<Source> intactParts(Location directory, Manifest manifest) {

        Map<String, Source> present = new TreeMap<>();
        for (Location child : directory.children()) {
            if (child.isDirectory() && !Location.isHidden(child.fileName())) {
                problem(child.name() + " is not in the manifest");
            } else if (!Location.isHidden(child.fileName())) {
                present.put(child.fileName(), child.file());
            }
        }

        List<Source> listed = new ArrayList<>();
        List<Manifest.Part> expected = new ArrayList<>();
        for (Manifest.Part part : manifest.parts()) {
            Source source = present.remove(part.name());
            if (source == null) {
                problem(directory.child(part.name()).name() + " is missing");
            } else {
                listed.add(source);
                expected.add(part);
            }
        }
        Set<String> partNames =
                manifest.parts().stream().map(Manifest.Part::name).collect(Collectors.toSet());
        present.keySet().removeIf(name -> InputFiles.isIndexOfAny(name, partNames));
        present.values().forEach(source -> problem(source.name() + " is not in the manifest"));
        if (!directory.child(PendingDirectory.SUCCESS).exists()) {
            problem(directory.name() + " has no _SUCCESS, so its job did not finish");
        }
        boolean[] same = new boolean[listed.size()];
        Workers.forEach(
                context.threads(),
                listed.size(),
                (worker, index) -> same[index] = listed.get(index).size()
                                == expected.get(index).fileBytes()
                        && checksumOf(listed.get(index)) == expected.get(index).crc32c());
        IntStream.range(0, same.length)
                .filter(index -> !same[index])
                .forEach(index ->
                        problem(listed.get(index).name() + " was altered: its size or checksum is not the manifest's"));
        return IntStream.range(0, same.length)
                .filter(index -> same[index])
                .mapToObj(listed::get)
                .toList();
    }

    private void problem(String text) {
        problems.add(Printable.of(text));
    }

    private List<Scan> scan(Dataset dataset) {
        Scan[] scans = new Scan[dataset.inputs().size()];
        // Few files share the threads among their chunks.
        int threadsEach = (context.threads() + scans.length - 1) / Math.max(scans.length, 1);
        Workers.forEach(
                context.threads(),
                scans.length,
                (worker, index) -> scans[index] = Scan.of(dataset.inputs().get(index), dataset.schema(), threadsEach));
        return List.of(scans);
    }

    private Verdict verdict(List<Scan> output, @Nullable Dataset input) {
        problems.addAll(Scan.disorders(output));
        if (input != null) {
            List<Scan> expected = scan(
                    input.schema().dropsDuplicates()
                            ? Sorter.distinct(input, context).records()
                            : input);
            if (records(expected) != records(output) || !checksum(expected).equals(checksum(output))) {
                problems.add("the records differ: the input gives " + records(expected) + " with checksum "
                        + checksum(expected).toString(16) + ", the output has " + records(output) + " with checksum "
                        + checksum(output).toString(16));
            }
        }
        return new Verdict(records(output), checksum(output), problems);
    }

    private static long records(List<Scan> scans) {
        return scans.stream().mapToLong(Scan::records).sum();
    }

    private static BigInteger checksum(List<Scan> scans) {
        return scans.stream().map(Scan::checksum).reduce(BigInteger.ZERO, BigInteger::add);
    }
}
