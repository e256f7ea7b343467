package org.totalsort.cli;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.totalsort.TeraGen;

/** The commands, with what their help says. */
enum Command {
    SORT(
            "[OPTION]... [INPUT]...",
            "Sort files, directories, pipes or URIs. With GNU sort's options the output is that of LC_ALL=C sort.",
            """
            totalsort sort -o sorted.txt input.txt
            totalsort sort -k1,1 -k2,2n -S 4G -o sorted.bed.gz peaks.bed.gz
            totalsort sort --by price --by city:desc -o sorted.csv sales.csv
            totalsort sort --parts 16 -o index crawl/"""),
    SAMPLE(
            "--parts R -o FILE [OPTION]... [INPUT]...",
            "Write only the partition file: split points taken from a sample.",
            """
            totalsort sample --parts 8 -o splits.lst monday.log
            totalsort sort --partition-file splits.lst -o tuesday tuesday.log"""),
    VERIFY(
            "[OPTION]... OUTPUT",
            "Check the order of a file or parts directory, and print its record count and checksum.",
            """
            totalsort verify index
            totalsort verify sorted.txt --against input.txt"""),
    LOOKUP(
            "[OPTION]... OUTPUT QUERY",
            "Print the matching records of a sorted file or parts directory. QUERY is --key, --keys, --prefix, or --from and --to.",
            """
            totalsort lookup index --prefix 'org,example)'
            totalsort lookup --by price sorted.csv --from 10 --to 20"""),
    INSPECT(
            "[--json] DIRECTORY | PARTITION_FILE",
            "Show the order, split points, the size and key range of each part, and hot keys.",
            """
            totalsort inspect index
            totalsort inspect --json splits.lst"""),
    GEN(
            "--records N [--ascii] [-o FILE]",
            "Write TeraGen's 100-byte records, or gensort's ASCII ones.",
            "totalsort gen --records 100000 -o tera-in"),
    TERASORT(
            "[--engine ENGINE] [GENERIC OPTION]... IN OUT",
            "Stand in for Hadoop's example of that name, with its arguments and settings.",
            "totalsort terasort -D mapreduce.job.reduces=4 tera-in tera-out");

    final String synopsis;
    final String summary;
    final String examples;

    Command(String synopsis, String summary, String examples) {
        this.synopsis = synopsis;
        this.summary = summary;
        this.examples = examples;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    Set<Flag> flags() {
        Set<Flag> flags = switch (this) {
            case SORT -> EnumSet.complementOf(EnumSet.copyOf(Flag.inGroups(Flag.Group.OTHER_COMMANDS)));
            case SAMPLE ->
                EnumSet.of(
                        Flag.OUTPUT,
                        Flag.PARTS,
                        Flag.SAMPLER,
                        Flag.SAMPLES,
                        Flag.SAMPLE_SPLITS,
                        Flag.SEED,
                        Flag.MEMORY,
                        Flag.TEMPORARY,
                        Flag.PARALLEL,
                        Flag.FILES_FROM);
            case VERIFY -> EnumSet.of(Flag.AGAINST);
            case LOOKUP -> EnumSet.of(Flag.LOOKUP_KEY, Flag.KEYS, Flag.PREFIX, Flag.FROM, Flag.TO);
            case INSPECT -> EnumSet.of(Flag.JSON);
            case GEN -> EnumSet.of(Flag.RECORDS, Flag.ASCII, Flag.OUTPUT);
            case TERASORT -> EnumSet.of(Flag.PROGRESS, Flag.NO_PROGRESS, Flag.STATS);
        };
        if (this == SAMPLE || this == VERIFY || this == LOOKUP) {
            flags.addAll(OrderOptions.FLAGS);
        }
        if (this != GEN) {
            flags.addAll(Flag.inGroups(Flag.Group.ENGINES));
        }
        flags.add(Flag.HELP);
        return flags;
    }

    /** Returns the exit status. */
    int run(Arguments arguments, Console console) {
        return switch (this) {
            case SORT -> new SortCommand(arguments, console).sort();
            case SAMPLE -> new SortCommand(arguments, console).sample();
            case TERASORT -> new SortCommand(arguments, console).teraSort();
            case VERIFY -> new QueryCommand(arguments, console).verify();
            case LOOKUP -> new QueryCommand(arguments, console).lookup();
            case INSPECT -> new QueryCommand(arguments, console).inspect();
            case GEN -> generate(arguments, console);
        };
    }

    private static int generate(Arguments arguments, Console console) {
        if (!arguments.operands().isEmpty()) {
            throw Main.usage("gen takes no operand; name the output with -o");
        }
        long records = Arguments.parseNumber(Flag.RECORDS, arguments.required(Flag.RECORDS), 0, Long.MAX_VALUE);
        TeraGen.write(records, arguments.has(Flag.ASCII), console.output(arguments.one(Flag.OUTPUT)));
        return Main.DONE;
    }
}
