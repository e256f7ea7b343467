package org.totalsort.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.totalsort.Engine;
import org.totalsort.SortJob;
import org.totalsort.TeraGen;
import org.totalsort.job.FormatNames;
import org.totalsort.model.Codec;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Printable;
import org.totalsort.model.RawText;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.storage.Failures;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.StorageResolver;

/** The commands that build a {@link SortJob}: sort, sample and terasort. */
final class SortCommand {
    /** Parts this much larger than the mean are worth a word even when nobody asked for statistics. */
    private static final double NOTABLE_IMBALANCE = 1.25;

    private final Arguments arguments;
    private final Console console;
    private final QueryCommand files;

    SortCommand(Arguments arguments, Console console) {
        this.arguments = arguments;
        this.console = console;
        files = new QueryCommand(arguments, console);
    }

    int sort() {
        List<String> names = inputNames();
        if (arguments.has(Flag.CHECK) || arguments.has(Flag.CHECK_QUIETLY)) {
            return check(names);
        }
        SortJob.Builder job = describe(names);
        String partitionFile = arguments.one(Flag.PARTITION_FILE);

        if (partitionFile != null) {
            job.partitionFile(console.input(partitionFile));
        }
        Codec codec = arguments.has(Flag.COMPRESS) ? arguments.choice(Flag.COMPRESS, codecs()) : null;
        if (codec != null) {
            job.compress(codec);
        }
        for (Arguments.Use use : arguments.uses()) {
            switch (use.flag()) {
                case MERGE -> job.merge();
                case COUNT -> job.count();
                case LIMIT -> job.limit(arguments.number(Flag.LIMIT, 0, Long.MAX_VALUE, 0));
                case INDEX -> job.index();
                case PART_SUFFIX -> job.partSuffix(arguments.required(Flag.PART_SUFFIX));
                case REJECTS -> job.rejects(rejects(names));
                case SPREAD -> job.spread();
                case COMPRESS_PROGRAM -> job.compressTemporaryFiles();
                case BATCH_SIZE -> Arguments.parseNumber(Flag.BATCH_SIZE, use.value(), 2, Long.MAX_VALUE);
                default -> {}
            }
        }
        return run(job, arguments.has(Flag.OUTPUT));
    }

    /** The job itself refuses the names of its inputs and output, but cannot know where a shell has pointed a stream. */
    private Place rejects(List<String> inputs) {
        String name = arguments.required(Flag.REJECTS);
        Path path = LocalLocation.pathOf(name);
        if (((inputs.isEmpty() || inputs.contains("-")) && LocalLocation.areOneFile(path, Path.of("/dev/stdin")))
                || (!arguments.has(Flag.OUTPUT) && LocalLocation.areOneFile(path, Path.of("/dev/stdout")))) {
            throw Main.usage("--rejects " + name + " is also standard input or output");
        }
        return Place.of(name);
    }

    int sample() {
        arguments.required(Flag.PARTS);
        arguments.required(Flag.OUTPUT);
        describe(inputNames()).build().writePartitionFile();
        return Main.DONE;
    }

    int teraSort() {
        if (arguments.operands().size() != 2) {
            throw Main.usage("terasort takes an input and an output directory");
        }
        SortJob.Builder job = SortJob.builder()
                .input(console.input(arguments.operands().get(0)))
                .output(Place.of(arguments.operands().get(1)))
                .order(Order.of(Format.fixed(TeraGen.RECORD_BYTES), Key.bytes(0, TeraGen.KEY_BYTES)))
                .hadoopSettings(Map.of("totalsort.terasort", "true").entrySet())
                .inParts();
        for (String setting : arguments.all(Flag.DEFINE)) {
            // The embedded engine reads no Hadoop settings, but owes the same number of parts.
            if (setting.startsWith("mapreduce.job.reduces=") || setting.startsWith("mapred.reduce.tasks=")) {
                job.parts((int) Arguments.parseNumber(
                        Flag.DEFINE, setting.substring(setting.indexOf('=') + 1), 1, Limits.PARTS));
            }
        }
        return run(chooseEngine(job), true);
    }

    private static Map<String, Codec> codecs() {
        Map<String, Codec> codecs = new HashMap<>();
        for (Codec codec : Codec.values()) {
            codecs.put(codec.name().toLowerCase(Locale.ROOT), codec);
            codecs.put(codec == Codec.NONE ? "none" : codec.suffix().substring(1), codec);
        }
        return codecs;
    }

    /** A merge that names no order goes on in that of the parts that it is given. */
    private Order orderOf(List<String> names) {
        Optional<Order> stored = arguments.has(Flag.MERGE) && OrderOptions.namesOnlyTies(arguments)
                ? files.storedOrder(names)
                : Optional.empty();
        return stored.map(order -> OrderOptions.withTies(arguments, order))
                .orElseGet(() -> OrderOptions.parse(arguments, () -> formatsOf(names)));
    }

    private SortJob.Builder describe(List<String> names) {

        SortJob.Builder job = SortJob.builder()
                .order(orderOf(names))
                .output(console.output(arguments.one(Flag.OUTPUT)))
                .sampling(sampling());
        for (Place input : console.inputs(names)) {
            job.input(input);
        }
        long memory = 0;
        for (Arguments.Use use : arguments.uses()) {
            switch (use.flag()) {
                case PARTS -> job.parts(arguments.count(Flag.PARTS, 1, 0));
                case PARALLEL -> job.threads(arguments.count(Flag.PARALLEL, 1, 0));
                case TEMPORARY -> job.temporaryDirectory(LocalLocation.pathOf(use.value()));
                case MEMORY -> {
                    // Of several, GNU sort takes the largest.
                    memory = Math.max(memory, SizeSpec.parse(use.value()));
                    job.memory(memory);
                }
                default -> {}
            }
        }
        return chooseEngine(job);
    }

    /** A pipe has no name, so that of the output stands in. */
    private List<Format> formatsOf(List<String> names) {
        return names.isEmpty() || names.equals(List.of("-"))
                ? arguments.all(Flag.OUTPUT).stream()
                        .flatMap(name -> FormatNames.ofFile(name).stream())
                        .toList()
                : files.formatsOf(names);
    }

    private SortJob.Builder chooseEngine(SortJob.Builder job) {
        Engine engine = console.engine(arguments);
        return (engine == null ? job : job.engine(engine)).hadoopOptions(arguments.clusterOptions());
    }

    private Sampling sampling() {
        Sampling.Method method = arguments.choice(
                Flag.SAMPLER,
                Map.of(
                        "random",
                        Sampling.Method.RANDOM,
                        "split",
                        Sampling.Method.SPLIT,
                        "interval",
                        Sampling.Method.INTERVAL));
        return new Sampling(
                method == null ? Sampling.Method.AUTO : method,
                arguments.count(Flag.SAMPLES, 1, 0),
                arguments.count(Flag.SAMPLE_SPLITS, 1, 0),
                arguments.number(Flag.SEED, Long.MIN_VALUE, Long.MAX_VALUE, 0));
    }

    private int run(SortJob.Builder job, boolean toFile) {
        boolean asked = arguments.has(Flag.PROGRESS);
        Report report;
        try (ProgressLine line = new ProgressLine(console, asked, toFile || !console.errIsTerminal())) {
            if (!arguments.has(Flag.NO_PROGRESS) && (asked || console.errIsTerminal())) {
                job.onProgress(line);
            }
            report = job.build().run();
        }
        if (report.recordsRejected() > 0) {
            console.complain(Printable.of(
                    report.recordsRejected() + (report.recordsRejected() == 1 ? " record was" : " records were")
                            + " rejected; see " + arguments.required(Flag.REJECTS)));
        }
        Manifest manifest = report.manifest();
        if (arguments.has(Flag.STATS)) {
            console.err().print(Summary.of(report));
        } else if (manifest != null
                && console.errIsTerminal()
                && manifest.balance() > NOTABLE_IMBALANCE
                && !manifest.hotKeys().isEmpty()) {
            console.err().print(Summary.balance(manifest));
        }
        return Main.DONE;
    }

    private int check(List<String> names) {
        boolean quiet = arguments.has(Flag.CHECK_QUIETLY);
        boolean loud = false;
        for (String mode : arguments.all(Flag.CHECK)) {
            boolean diagnose = "diagnose-first".startsWith(mode);
            if (!diagnose && !"quiet".startsWith(mode) && !"silent".startsWith(mode)) {
                throw Main.usage("--check takes diagnose-first, quiet or silent; not '" + mode + "'");
            }
            loud |= diagnose;
            quiet |= !diagnose;
        }
        if (quiet && loud) {
            throw Main.usage("-c and -C are incompatible");
        }
        arguments.exclude(
                loud || arguments.has(Flag.CHECK) ? Flag.CHECK : Flag.CHECK_QUIETLY,
                Flag.OUTPUT,
                Flag.PARTS,
                Flag.COUNT,
                Flag.REJECTS,
                Flag.LIMIT,
                Flag.INDEX);
        if (names.size() > 1) {
            throw Main.usage("-c checks one input, so '" + names.get(1) + "' is one too many");
        }
        Optional<String> disorder =
                files.open(names.isEmpty() ? "-" : names.get(0), true).firstDisorder();
        if (disorder.isPresent() && loud) {
            console.complain(disorder.get());
        }
        return disorder.isPresent() ? Main.NEGATIVE : Main.DONE;
    }

    private List<String> inputNames() {
        String list = arguments.one(Flag.FILES_FROM);
        if (list == null) {
            return arguments.operands();
        }
        if (!arguments.operands().isEmpty()) {
            throw Main.usage("--files0-from cannot be combined with the input '"
                    + arguments.operands().get(0) + "'");
        }
        try (InputStream stream =
                StorageResolver.local().file(console.input(list)).open()) {
            String text = RawText.decode(stream.readAllBytes());
            List<String> names =
                    List.of((text.endsWith("\0") ? text.substring(0, text.length() - 1) : text).split("\0", -1));
            if (names.contains("") || names.contains("-")) {
                throw Main.usage("--files0-from " + list + " must hold one or more names, none of them empty or '-'");
            }
            return names;
        } catch (IOException e) {
            throw Failures.reading(list, e);
        }
    }
}
