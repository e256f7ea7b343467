package org.totalsort.cli;

/** Every option of every command. Parsing, help, the man page and completion all read this one table. */
enum Flag {
    BLANKS('b', "ignore-leading-blanks", "", "Skip the leading blanks of a key."),
    DICTIONARY('d', "dictionary-order", "", "Compare only letters, digits and blanks."),
    FOLD_CASE('f', "ignore-case", "", "Compare lower case as upper case."),
    GENERAL('g', "general-numeric-sort", "", "Compare floating-point numbers."),
    HUMAN('h', "human-numeric-sort", "", "Compare sizes such as 2K and 1G."),
    PRINTABLE('i', "ignore-nonprinting", "", "Compare only printable ASCII."),
    MONTH('M', "month-sort", "", "Compare month names."),
    NUMERIC('n', "numeric-sort", "", "Compare decimal numbers, exactly."),
    REVERSE('r', "reverse", "", "Reverse the order."),
    VERSION_SORT('V', "version-sort", "", "Compare version numbers within text."),
    SORT("sort", "WORD", "One of general-numeric, human-numeric, month, numeric and version."),
    KEY('k', "key", "KEYDEF", "Sort by F[.C][OPTS][,F[.C][OPTS]]: fields and characters count from 1. Repeatable."),
    SEPARATOR('t', "field-separator", "SEP", "The byte between fields or columns."),
    STABLE('s', "stable", "", "Keep input order among equal keys."),
    UNIQUE('u', "unique", "", "Keep only the first record of each key."),
    ZERO('z', "zero-terminated", "", "Lines end in NUL."),
    MERGE('m', "merge", "", "Merge inputs that are sorted already."),
    CHECK('c', "check", "", "Do not sort; report the first record that is out of order."),
    CHECK_QUIETLY('C', "", "", "Like -c, but only set the exit status."),
    OUTPUT('o', "output", "FILE", "Write here. It appears whole or not at all, and may be an input."),
    MEMORY('S', "buffer-size", "SIZE", "The memory budget, such as 512M or 50%. A plain number is KiB."),
    TEMPORARY('T', "temporary-directory", "DIR", "Where to spill. Repeatable."),
    PARALLEL("parallel", "N", "The number of threads. Default: one for each core."),
    FILES_FROM("files0-from", "FILE", "Read the inputs' names, each ended by NUL, from FILE."),
    BATCH_SIZE("batch-size", "N", "Has no effect."),
    COMPRESS_PROGRAM("compress-program", "PROG", "Compress temporary files. PROG is never run."),
    RANDOM_SORT('R', "random-sort", "", ""),
    RANDOM_SOURCE("random-source", "FILE", ""),
    DEBUG("debug", "", ""),
    HELP("help", "", "Show this help."),
    VERSION("version", "", "Show the version."),

    FORMAT("format", "FORMAT", "One of lines, csv, tsv, jsonl and sequence. Default: lines, or with --by the suffix."),
    RECORD_BYTES("record-bytes", "N", "Records have this size and no separator."),
    KEY_BYTES("key-bytes", "[OFFSET:]LENGTH", "Sort by these bytes. Repeatable."),
    BY("by", "NAME[:TYPE][:desc]", "Sort by a column or dotted JSON path, as text, num, date or natural. Repeatable."),
    DECIMAL_MARK("decimal-mark", "MARK", "Whether '.' or ',' starts the fraction in num columns."),
    DATE_FORMAT("date-format", "PATTERN", "The pattern of date columns, such as d/M/yyyy."),
    NULL_VALUE("null-value", "TEXT", "A value that counts as missing, such as N/A. Repeatable."),
    HEADER_LINES("header-lines", "N", "Keep the first N lines on top."),
    HEADER_PREFIX("header-prefix", "TEXT", "Keep the leading lines that start with TEXT on top."),
    COUNT("count", "", "Write each distinct line once, after its count, as 'sort | uniq -c' does."),
    PARTS("parts", "R", "Divide the output into R parts. With sort, -o is then a directory."),
    PARTITION_FILE("partition-file", "FILE", "Divide the output at these split points."),
    SPREAD("spread", "", "Let one key span neighbouring parts, so that they are even."),
    SAMPLER("sampler", "METHOD", "Take split points from a sample: random, split or interval."),
    SAMPLES("samples", "N", "How many records to sample."),
    SAMPLE_SPLITS("sample-splits", "N", "How many places to sample."),
    SEED("seed", "N", "The seed of the sample. Default: 0."),
    COMPRESS("compress", "CODEC", "Compress the output: gzip, bgzip, zstd, bzip2, xz or none. Default: by suffix."),
    ENGINE("engine", "ENGINE", "embedded or hadoop."),
    DEFINE('D', "", "KEY=VALUE", "A Hadoop setting. -conf, -fs, -jt, -files, -libjars and -archives work too."),
    PROGRESS("progress", "", "Show progress. Default: only when standard error is a terminal."),
    NO_PROGRESS("no-progress", "", "Show no progress."),
    STATS("stats", "", "Print counts, times and the balance to standard error."),
    AGAINST("against", "INPUT", "Check that the output holds the records of this input. Repeatable."),
    LOOKUP_KEY("key", "VALUE", "The records with this key."),
    PREFIX("prefix", "TEXT", "The records whose key starts with TEXT."),
    FROM("from", "VALUE", "The records from this key on."),
    TO("to", "VALUE", "The records before this key."),
    JSON("json", "", "Print JSON."),
    RECORDS("records", "N", "How many records to write."),
    ASCII("ascii", "", "Write gensort's printable records.");

    static final char NO_LETTER = 0;

    final char letter;
    final String word;

    /** What its value is called, or empty if it takes none. */
    final String label;

    /** Empty for an option that is known only so that it can be refused by name. */
    final String help;

    Flag(String word, String label, String help) {
        this(NO_LETTER, word, label, help);
    }

    Flag(char letter, String word, String label, String help) {
        this.letter = letter;
        this.word = word;
        this.label = label;
        this.help = help;
    }

    boolean takesValue() {
        return !label.isEmpty();
    }

    boolean isRefused() {
        return help.isEmpty();
    }

    boolean isFromGnu() {
        return compareTo(VERSION) <= 0;
    }

    /** The way messages spell it. */
    String shown() {
        return letter == NO_LETTER ? "--" + word : "-" + letter;
    }
}
