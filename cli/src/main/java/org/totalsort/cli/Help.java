package org.totalsort.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Help, shell completion and the man page, all made from {@link Command} and {@link Flag}. */
public final class Help {
    private static final String SUMMARY = "Puts data of any size into one total order.";
    private static final String STATUS = "Exit status: 0 done; 1 disorder, a mismatch or nothing found; 2 an error.";

    /** The man page's last sections: a heading, and then terms with their meanings. */
    private static final String CLOSING_SECTIONS = """
    ENVIRONMENT
    TMPDIR               The temporary directory when there is no -T.
    JAVA_HOME            The JVM.
    TOTALSORT_JAVA_OPTS  More JVM options, such as -Xmx2g.
    HADOOP_CONF_DIR      The Hadoop cluster.
    HADOOP_CLASSPATH     More jars for Hadoop, such as a store's connector.
    SPARK_HOME           The Spark that --engine spark uses.
    AWS_REGION, AWS_PROFILE, AWS_ENDPOINT_URL  With the AWS SDK's other settings, where and as whom s3:// is reached.
    FILES
    DIR/part-r-00000     The first part of a parts directory.
    DIR/_partition.lst   Its split points.
    DIR/_manifest.json   Its order, and each part's counts, checksum and key range.
    DIR/_SUCCESS         Written last, once the directory is whole.
    ~/.cache/totalsort   Loaded classes, for a quick start. It may be deleted. XDG_CACHE_HOME moves it.
    EXIT STATUS
    0                    Done.
    1                    A check found disorder or a mismatch, or a lookup found nothing.
    2                    An error, described in one line on standard error.
    130, 141, 143        Ended by INT, by a reader that left, or by TERM, after cleaning up.
    """;

    private Help() {}

    /** Writes the man page and the completion script into a directory, for the package. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Files.createDirectories(Path.of(arguments[0]));
        Files.writeString(directory.resolve("totalsort.1"), manPage());
        Files.writeString(directory.resolve("totalsort.bash"), completion());
    }

    /** Help leaves the operands to its synopsis, but completion must know that they are files. */
    private static String completion() {
        CommandLine all = commandLine();
        all.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .addPositional(PositionalParamSpec.builder()
                                .type(File[].class)
                                .arity("*")
                                .build()));
        return AutoComplete.bash("totalsort", all);
    }

    static String version() {
        return "totalsort " + Objects.toString(Help.class.getPackage().getImplementationVersion(), "(unpackaged)")
                + "\n";
    }

    static String overview() {
        return commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    static String of(Command command) {
        return new CommandLine(spec(command)).getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    private static CommandLine commandLine() {
        CommandSpec root = CommandSpec.create().name("totalsort");
        root.usageMessage()
                .customSynopsis("totalsort COMMAND [OPTION]... [OPERAND]...")
                .description(SUMMARY + " 'totalsort COMMAND --help' lists the options.")
                .footer("", STATUS, "", examples(Command.SORT));
        for (Command command : Command.values()) {
            root.addSubcommand(command.word(), spec(command));
        }
        return new CommandLine(root);
    }

    private static CommandSpec spec(Command command) {
        CommandSpec spec = CommandSpec.create().name(command.word());
        spec.parser().separator(" ");
        spec.usageMessage()
                .customSynopsis("totalsort " + command.word() + " " + command.synopsis)
                .description(command.summary)
                .longOptionsMaxWidth(20)
                .sortOptions(false)
                .footer("", examples(command));
        for (Flag.Group group : Flag.Group.values()) {
            ArgGroupSpec.Builder section = ArgGroupSpec.builder()
                    .validate(false)
                    .exclusive(false)
                    .order(spec.argGroups().size())
                    .heading("%n" + group.heading + ":%n");
            listed(command).stream()
                    .filter(flag -> flag.group == group)
                    .forEach(flag -> section.addArg(option(flag, command)));
            if (!section.args().isEmpty()) {
                spec.addArgGroup(section.build());
            }
        }
        return spec;
    }

    private static OptionSpec option(Flag flag, Command command) {
        Class<?> type = flag.label.matches("FILE|DIR|INPUT") ? File.class : String.class;
        return OptionSpec.builder(names(flag, command).toArray(new String[0]))
                .type(flag.takesValue() ? type : boolean.class)
                .order(listed(command).indexOf(flag))
                .paramLabel(flag.label)
                .description(flag.description().replace("%", "%%"))
                .completionCandidates(flag.choices.isEmpty() ? null : flag.choices)
                .build();
    }

    private static List<Flag> listed(Command command) {
        return command.flags().stream()
                .filter(flag -> !flag.isRefused())
                .sorted(Comparator.comparing(flag -> flag.group))
                .toList();
    }

    private static List<String> names(Flag flag, Command command) {
        List<String> names = new ArrayList<>();
        if (flag.letter != Flag.NO_LETTER) {
            names.add("-" + flag.letter);
        }
        if (!flag.word.isEmpty() && !(flag == Flag.KEY && command == Command.LOOKUP)) {
            names.add("--" + flag.word);
        }
        return names;
    }

    private static String examples(Command command) {
        return "Examples:\n" + command.examples.indent(2).stripTrailing();
    }

    static String manPage() {
        StringBuilder page = new StringBuilder(".TH TOTALSORT 1 \"\" totalsort\n");
        // A hyphen at the end of a line would look like a part of an option.
        page.append(".nh\n.ad l\n");
        page.append(".SH NAME\ntotalsort \\- put data of any size into one total order\n.SH SYNOPSIS\n.nf\n");
        for (Command command : Command.values()) {
            page.append(roff("totalsort " + command.word() + " " + command.synopsis));
        }
        page.append(".fi\n.SH DESCRIPTION\n").append(roff(SUMMARY));
        for (Command command : Command.values()) {
            page.append(".SH ").append(command.name()).append('\n').append(roff(command.summary));
            boolean sharesOrder = command != Command.SORT && command.flags().containsAll(OrderOptions.FLAGS);
            page.append(sharesOrder ? "It also takes the options of sort that describe records and keys.\n" : "");
            for (Flag flag : listed(command)) {
                if (!(sharesOrder && OrderOptions.FLAGS.contains(flag))) {
                    page.append(".TP\n")
                            .append(roff(String.join(", ", names(flag, command)) + " " + flag.label))
                            .append(roff(flag.description()));
                }
            }
            page.append(".PP\n.nf\n");
            examples(command).lines().forEach(line -> page.append(roff(line)));
            page.append(".fi\n");
        }
        for (String line : CLOSING_SECTIONS.lines().toList()) {
            String[] entry = line.split(" {2,}", 2);
            page.append(entry.length == 1 ? ".SH " + line + "\n" : ".TP\n" + roff(entry[0]) + roff(entry[1]));
        }
        return page.toString();
    }

    private static String roff(String line) {
        return "\\&" + line.stripTrailing().replace("-", "\\-").replace("'", "\\(aq") + "\n";
    }
}
