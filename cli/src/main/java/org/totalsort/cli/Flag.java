package org.totalsort.cli;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Every option of every command. Parsing, help, the man page and completion all read this one table. */
enum Flag {
    BLANKS(Group.GNU_ORDER, 'b', "ignore-leading-blanks", "", "Skip the leading blanks of a key."),
    DICTIONARY(Group.GNU_ORDER, 'd', "dictionary-order", "", "Compare only letters, digits and blanks."),
    FOLD_CASE(Group.GNU_ORDER, 'f', "ignore-case", "", "Compare lower case as upper case."),
    GENERAL(Group.GNU_ORDER, 'g', "general-numeric-sort", "", "Compare floating-point numbers."),
    HUMAN(Group.GNU_ORDER, 'h', "human-numeric-sort", "", "Compare sizes such as 2K and 1G."),
    PRINTABLE(Group.GNU_ORDER, 'i', "ignore-nonprinting", "", "Compare only printable ASCII."),
    MONTH(Group.GNU_ORDER, 'M', "month-sort", "", "Compare month names."),
    NUMERIC(Group.GNU_ORDER, 'n', "numeric-sort", "", "Compare decimal numbers, exactly."),
    REVERSE(Group.GNU_ORDER, 'r', "reverse", "", "Reverse the order."),
    VERSION_SORT(Group.GNU_ORDER, 'V', "version-sort", "", "Compare version numbers within text."),
    SORT(Group.GNU_ORDER, "sort", "WORD", "One of {}.", "general-numeric human-numeric month numeric version"),
    KEY(
            Group.GNU_ORDER,
            'k',
            "key",
            "KEYDEF",
            "Sort by F[.C][OPTS][,F[.C][OPTS]]: fields and characters count from 1. :TYPE and :desc may follow, as for --by. Repeatable."),
    SEPARATOR(Group.GNU_ORDER, 't', "field-separator", "SEP", "The byte between fields or columns."),
    STABLE(Group.GNU_ORDER, 's', "stable", "", "Keep input order among equal keys."),
    UNIQUE(Group.GNU_ORDER, 'u', "unique", "", "Keep only the first record of each key."),
    ZERO(Group.GNU_ORDER, 'z', "zero-terminated", "", "Lines end in NUL."),
    MERGE(Group.GNU_JOB, 'm', "merge", "", "Merge inputs that are sorted already."),
    CHECK(Group.GNU_JOB, 'c', "check", "", "Do not sort; report the first record that is out of order."),
    CHECK_QUIETLY(Group.GNU_JOB, 'C', "", "", "Like -c, but only set the exit status."),
    OUTPUT(
            Group.GNU_JOB,
            'o',
            "output",
            "FILE",
            "Write here. It appears whole or not at all. With sort it may be an input."),
    MEMORY(Group.GNU_JOB, 'S', "buffer-size", "SIZE", "The memory budget, such as 512M or 50%. A plain number is KiB."),
    TEMPORARY(Group.GNU_JOB, 'T', "temporary-directory", "DIR", "Where to spill. Repeatable."),
    PARALLEL(Group.GNU_JOB, "parallel", "N", "The number of threads. Default: one for each core."),
    FILES_FROM(Group.GNU_JOB, "files0-from", "FILE", "Read the inputs' names, each ended by NUL, from FILE."),
    BATCH_SIZE(Group.GNU_JOB, "batch-size", "N", "Has no effect."),
    COMPRESS_PROGRAM(Group.GNU_JOB, "compress-program", "PROG", "Compress temporary files. PROG is never run."),
    RANDOM_SORT(Group.GNU_ORDER, 'R', "random-sort", "", ""),
    RANDOM_SOURCE(Group.GNU_ORDER, "random-source", "FILE", ""),
    DEBUG(Group.GNU_ORDER, "debug", "", ""),
    HELP(Group.GNU_JOB, "help", "", "Show this help."),
    VERSION(Group.GNU_JOB, "version", "", "Show the version."),

    FORMAT(
            Group.RECORDS,
            "format",
            "FORMAT",
            "One of {}. Default: lines, or with --by the suffix.",
            "lines csv tsv jsonl sequence"),
    RECORD_BYTES(Group.RECORDS, "record-bytes", "N", "Records have this size and no separator."),
    KEY_BYTES(Group.RECORDS, "key-bytes", "[OFFSET:]LENGTH", "Sort by these bytes. Repeatable."),
    BY(
            Group.RECORDS,
            "by",
            "NAME[:TYPE][:desc]",
            "Sort by a column's name or number, or a dotted JSON path. TYPE is text, num, date, natural or list=FILE, and is otherwise inferred. Repeatable."),
    GROUP_KEYS(
            Group.RECORDS,
            "group-keys",
            "N",
            "The first N keys name a group. -u keeps its first record, and --count gives its size."),
    RECORD_START(
            Group.RECORDS,
            "record-start",
            "REGEX",
            "A record is a line that starts so, with the lines after it that do not."),
    PRESET(Group.RECORDS, "preset", "FORMAT", "The header and keys of {}.", "vcf bed gff"),
    CONTIGS(Group.RECORDS, "contigs", "FILE", "With a preset, take the order of contigs from this genome file."),
    LOCALE(Group.RECORDS, "locale", "TAG", "Compare text in this language's order, and read its month names."),
    ENCODING(Group.RECORDS, "encoding", "NAME", "The inputs' character set. Records keep their bytes."),
    ESCAPE(Group.RECORDS, "escape", "CHAR", "In CSV, this makes the next character data."),
    CURRENCY(Group.RECORDS, "currency", "SIGN", "The currency sign or % of numbers whose first rows have none."),
    DECIMAL_MARK(Group.RECORDS, "decimal-mark", "MARK", "Whether '.' or ',' starts the fraction in num columns."),
    DATE_FORMAT(Group.RECORDS, "date-format", "PATTERN", "The pattern of date columns, such as d/M/yyyy."),
    NULL_VALUE(Group.RECORDS, "null-value", "TEXT", "A value that counts as missing, such as n.d. Repeatable."),
    HEADER_LINES(Group.RECORDS, "header-lines", "N", "Keep the first N lines on top."),
    HEADER_PREFIX(
            Group.RECORDS, "header-prefix", "TEXT", "Keep the leading lines that start with TEXT on top. Repeatable."),
    NO_HEADER(Group.RECORDS, "no-header", "", "The table has no row of names, so columns go by number."),
    REJECTS(Group.RESULT, "rejects", "FILE", "Write the records that would stop the run here, and go on."),
    COUNT(
            Group.RESULT,
            "count",
            "",
            "Write each distinct line or group once, after its count, as 'sort | uniq -c' does."),
    LIMIT(Group.RESULT, "limit", "N", "Write only the first N records."),
    INDEX(Group.RESULT, "index", "", "With a preset and gzip, write a tabix index beside each file."),
    PARTS(Group.PARTS, "parts", "R", "Divide the output into R parts. With sort, -o is then a directory."),
    PART_SUFFIX(
            Group.PARTS,
            "part-suffix",
            "TEXT",
            "What follows a part's number. Default: .csv, .tsv or .jsonl for those formats."),
    PARTITION_FILE(Group.PARTS, "partition-file", "FILE", "Divide the output at these split points."),
    SPREAD(Group.PARTS, "spread", "", "Let one key span neighbouring parts, so that they are even."),
    SAMPLER(Group.PARTS, "sampler", "METHOD", "Take split points from a sample: {}.", "random split interval"),
    SAMPLES(Group.PARTS, "samples", "N", "How many records to sample."),
    SAMPLE_SPLITS(Group.PARTS, "sample-splits", "N", "How many places to sample."),
    SEED(Group.PARTS, "seed", "N", "The seed of the sample. Default: 0."),
    COMPRESS(
            Group.RESULT,
            "compress",
            "CODEC",
            "Compress the output: {}. Default: by suffix.",
            "gzip bgzip zstd bzip2 xz none"),
    ENGINE(Group.ENGINES, "engine", "ENGINE", "{}.", "embedded hadoop spark"),
    MASTER(Group.ENGINES, "master", "URL", "Spark's master. Default: the configured one, or else all local cores."),
    CONF(Group.ENGINES, "conf", "KEY=VALUE", "A Spark setting. Repeatable."),
    DEFINE(
            Group.ENGINES,
            'D',
            "",
            "KEY=VALUE",
            "A Hadoop setting. -conf, -fs, -jt, -files, -libjars and -archives work too."),
    PROGRESS(Group.FEEDBACK, "progress", "", "Show progress. Default: only when standard error is a terminal."),
    NO_PROGRESS(Group.FEEDBACK, "no-progress", "", "Show no progress."),
    STATS(Group.FEEDBACK, "stats", "", "Print counts, times and the balance to standard error."),
    AGAINST(
            Group.OTHER_COMMANDS,
            "against",
            "INPUT",
            "Check that the output holds the records of this input. Repeatable."),
    LOOKUP_KEY(Group.OTHER_COMMANDS, "key", "VALUE", "The records with this key."),
    KEYS(Group.OTHER_COMMANDS, "keys", "FILE", "The records with each line of FILE, or of -, as their key."),
    PREFIX(Group.OTHER_COMMANDS, "prefix", "TEXT", "The records whose key starts with TEXT."),
    FROM(Group.OTHER_COMMANDS, "from", "VALUE", "The records from this key on, in the direction of the order."),
    TO(Group.OTHER_COMMANDS, "to", "VALUE", "The records before this key."),
    JSON(Group.OTHER_COMMANDS, "json", "", "Print JSON."),
    RECORDS(Group.OTHER_COMMANDS, "records", "N", "How many records to write."),
    ASCII(Group.OTHER_COMMANDS, "ascii", "", "Write gensort's printable records.");

    /** Options that commands take together, in the order of the help. */
    enum Group {
        OTHER_COMMANDS("This command"),
        GNU_ORDER("Keys, as in GNU sort"),
        RECORDS("Records and columns"),
        GNU_JOB("Input, output and resources"),
        RESULT("The result"),
        PARTS("Parts"),
        ENGINES("Engines"),
        FEEDBACK("Feedback");

        final String heading;

        Group(String heading) {
            this.heading = heading;
        }
    }

    static final char NO_LETTER = 0;

    final Group group;

    final char letter;
    final String word;

    /** What its value is called, or empty if it takes none. */
    final String label;

    /** Empty for an option that is known only so that it can be refused by name. */
    private final String help;

    /** The words that its value is one of, which stand for the braces in its help. Empty if the value is free. */
    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> choices;

    Flag(Group group, String word, String label, String help) {
        this(group, NO_LETTER, word, label, help);
    }

    Flag(Group group, String word, String label, String help, String choices) {
        this(group, NO_LETTER, word, label, help, List.of(choices.split(" ", -1)));
    }

    Flag(Group group, char letter, String word, String label, String help) {
        this(group, letter, word, label, help, List.of());
    }

    Flag(Group group, char letter, String word, String label, String help, List<String> choices) {
        this.choices = choices;
        this.group = group;
        this.letter = letter;
        this.word = word;
        this.label = label;
        this.help = help;
    }

    static Set<Flag> inGroups(Group... groups) {
        Set<Flag> flags = EnumSet.allOf(Flag.class);
        flags.removeIf(flag -> !List.of(groups).contains(flag.group));
        return flags;
    }

    boolean takesValue() {
        return !label.isEmpty();
    }

    boolean isRefused() {
        return help.isEmpty();
    }

    boolean isFromGnu() {
        return group == Group.GNU_ORDER || group == Group.GNU_JOB;
    }

    String description() {
        return help.replace("{}", String.join(", ", choices).replaceFirst(", (?=[^,]*$)", " or "));
    }

    /** The way messages spell it. */
    String shown() {
        return letter == NO_LETTER ? "--" + word : "-" + letter;
    }
}
