package org.totalsort.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Help, shell completion and the man page, all made from {@link Command} and {@link Flag}. */
public final class Help {
    private static final String SUMMARY = "Puts data of any size into one total order.";
    private static final String STATUS = "Exit status: 0 done; 1 disorder, a mismatch or nothing found; 2 an error.";

    private Help() {}

    /** Writes the man page and the completion script into a directory, for the package. */
    public static void main(String[] arguments) throws IOException {
        Path directory = Files.createDirectories(Path.of(arguments[0]));
        Files.writeString(directory.resolve("totalsort.1"), manPage());
        Files.writeString(directory.resolve("totalsort.bash"), AutoComplete.bash("totalsort", commandLine()));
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
        spec.usageMessage()
                .customSynopsis("totalsort " + command.word() + " " + command.synopsis)
                .description(command.summary)
                .width(100)
                .longOptionsMaxWidth(30)
                .sortOptions(false)
                .optionListHeading("%n")
                .footer("", examples(command));
        spec.addPositional(PositionalParamSpec.builder()
                .type(File[].class)
                .arity("*")
                .hidden(true)
                .build());
        for (Flag flag : listed(command)) {
            Class<?> type = flag.label.matches("FILE|DIR|INPUT") ? File.class : String.class;
            spec.addOption(OptionSpec.builder(names(flag, command).toArray(new String[0]))
                    .type(flag.takesValue() ? type : boolean.class)
                    .paramLabel(flag.label)
                    .description(flag.help.replace("%", "%%"))
                    .build());
        }
        return spec;
    }

    private static List<Flag> listed(Command command) {
        return command.flags().stream().filter(flag -> !flag.isRefused()).toList();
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
        page.append(".SH NAME\ntotalsort \\- put data of any size into one total order\n.SH SYNOPSIS\n.nf\n");
        for (Command command : Command.values()) {
            page.append(roff("totalsort " + command.word() + " " + command.synopsis));
        }
        page.append(".fi\n.SH DESCRIPTION\n").append(roff(SUMMARY + " " + STATUS));
        for (Command command : Command.values()) {
            page.append(".SH ").append(command.name()).append('\n').append(roff(command.summary));
            boolean sharesOrder = command != Command.SORT && command.flags().containsAll(OrderOptions.FLAGS);
            page.append(sharesOrder ? "It also takes the options of sort that describe records and keys.\n" : "");
            for (Flag flag : listed(command)) {
                if (!(sharesOrder && OrderOptions.FLAGS.contains(flag))) {
                    page.append(".TP\n")
                            .append(roff(String.join(", ", names(flag, command)) + " " + flag.label))
                            .append(roff(flag.help));
                }
            }
            page.append(".PP\n.nf\n");
            examples(command).lines().forEach(line -> page.append(roff(line)));
            page.append(".fi\n");
        }
        return page.toString();
    }

    private static String roff(String line) {
        return "\\&" + line.stripTrailing().replace("-", "\\-").replace("'", "\\(aq") + "\n";
    }
}
