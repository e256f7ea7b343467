package org.totalsort.cli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;

/**
 * A command's options and operands, parsed by the rules of GNU {@code getopt_long}.
 *
 * <p>Scripts depend on details of those rules that parsing libraries treat differently: {@code -t=} and {@code -t -},
 * abbreviations that must keep their GNU meaning beside our own options, and file names that start with {@code @}.
 */
final class Arguments {
    private static final Set<String> HADOOP_OPTIONS =
            Set.of("-conf", "-jt", "-files", "-libjars", "-archives", "-tokenCacheFile");

    /** One use of an option. The value of an option without one is empty. */
    record Use(Flag flag, String value) {}

    private final Set<Flag> known;
    private final Deque<String> rest;
    private final List<Use> uses = new ArrayList<>();
    private final List<String> operands = new ArrayList<>();
    private final List<String> clusterOptions = new ArrayList<>();

    Arguments(List<String> words, Set<Flag> known) {
        this.known = known;
        rest = new ArrayDeque<>(words);
        while (!rest.isEmpty()) {
            String word = rest.removeFirst();
            if (word.equals("--")) {
                operands.addAll(rest);
                rest.clear();
            } else if (word.startsWith("--")) {
                parseLong(word);
            } else if (isHadoopOption(word)) {
                clusterOptions.addAll(List.of(word, nextValue(word)));
            } else if (word.length() > 1 && word.startsWith("-")) {
                parseLetters(word);
            } else if (word.startsWith("+")
                    && known.contains(Flag.KEY)
                    && word.matches("\\+\\d+(\\.\\d+)?[bdfgiMhnRrV]*")) {
                throw Main.usage(
                        "the +POS form of keys (" + word + ") is not supported; use -k, or ./" + word + " for a file");
            } else {
                operands.add(word);
            }
        }
    }

    /** Where the first word stands that is neither a long option nor its value. Such options may precede the command. */
    static int firstOperand(List<String> words) {
        int at = 0;
        while (at < words.size() && words.get(at).startsWith("--")) {
            String word = words.get(at).substring(2);
            at += Arrays.stream(Flag.values()).anyMatch(flag -> flag.word.equals(word) && flag.takesValue()) ? 2 : 1;
        }
        return at;
    }

    /** To GNU sort {@code -fs} is {@code -f -s}, so it is Hadoop's only before the bare URI of a file system. */
    private boolean isHadoopOption(String word) {
        boolean fileSystem = word.equals("-fs")
                && !rest.isEmpty()
                && (!known.contains(Flag.FOLD_CASE) || rest.getFirst().matches("\\w+://[^/]*/?"));
        return known.contains(Flag.DEFINE) && (HADOOP_OPTIONS.contains(word) || fileSystem);
    }

    private void parseLong(String word) {
        int equals = word.indexOf('=');
        Flag flag = byWord(word.substring(2, equals < 0 ? word.length() : equals));
        String name = "--" + flag.word;
        if (equals >= 0 && !flag.takesValue() && flag != Flag.CHECK) {
            throw Main.usage(name + " takes no value");
        }
        add(flag, name, equals >= 0 ? word.substring(equals + 1) : flag.takesValue() ? nextValue(name) : "");
    }

    private Flag byWord(String word) {
        List<Flag> gnu = new ArrayList<>();
        List<Flag> ours = new ArrayList<>();
        for (Flag flag : known) {
            // In lookup, --key is the value to find and only -k defines a key.
            if (flag.word.startsWith(word)
                    && !word.isEmpty()
                    && !(flag == Flag.KEY && known.contains(Flag.LOOKUP_KEY))) {
                if (flag.word.equals(word)) {
                    return flag;
                }
                (flag.isFromGnu() ? gnu : ours).add(flag);
            }
        }
        List<Flag> candidates = gnu.isEmpty() ? ours : gnu;
        if (candidates.size() == 1) {
            return candidates.get(0);
        }
        throw Main.usage(
                candidates.isEmpty()
                        ? "unknown option --" + word + "; see --help"
                        : "--" + word + " is ambiguous: "
                                + candidates.stream()
                                        .map(flag -> "--" + flag.word)
                                        .collect(Collectors.joining(", ")));
    }

    private void parseLetters(String word) {
        for (int at = 1; at < word.length(); at++) {
            String name = "-" + word.charAt(at);
            Flag flag = byLetter(word.charAt(at));
            if (flag.takesValue()) {
                add(flag, name, at + 1 < word.length() ? word.substring(at + 1) : nextValue(name));
                return;
            }
            add(flag, name, "");
        }
    }

    private Flag byLetter(char letter) {
        for (Flag flag : known) {
            if (flag.letter == letter) {
                return flag;
            }
        }
        throw Main.usage("unknown option -" + letter + "; see --help");
    }

    private String nextValue(String name) {
        if (rest.isEmpty()) {
            throw Main.usage(name + " needs a value");
        }
        return rest.removeFirst();
    }

    private void add(Flag flag, String name, String value) {
        if (flag.isRefused()) {
            throw Main.usage(name + " is not supported");
        }
        if (flag == Flag.DEFINE || flag == Flag.CONF) {
            if (value.indexOf('=') < 1) {
                throw Main.usage(flag.shown() + " takes KEY=VALUE, not '" + value + "'");
            }
            clusterOptions.addAll(List.of("-D", value));
        } else if (flag == Flag.MASTER) {
            clusterOptions.addAll(List.of("-D", "spark.master=" + value));
        }
        uses.add(new Use(flag, value));
    }

    /** All options, in the order given. */
    List<Use> uses() {
        return uses;
    }

    List<String> operands() {
        return operands;
    }

    /** Hadoop's generic options, with Spark's settings among them. */
    List<String> clusterOptions() {
        return clusterOptions;
    }

    boolean has(Flag flag) {
        return !all(flag).isEmpty();
    }

    List<String> all(Flag flag) {
        List<String> values = new ArrayList<>();
        for (Use use : uses) {
            if (use.flag == flag) {
                values.add(use.value);
            }
        }
        return values;
    }

    /** The value of an option that may be repeated only with the same value. */
    @Nullable
    String one(Flag flag) {
        List<String> values = all(flag);
        for (String value : values) {
            if (!value.equals(values.get(0))) {
                throw Main.usage(flag.shown() + " is given twice, with different values");
            }
        }
        return values.isEmpty() ? null : values.get(0);
    }

    String required(Flag flag) {
        String value = one(flag);
        if (value == null) {
            throw Main.usage(flag.shown() + " " + flag.label + " is required");
        }
        return value;
    }

    /** The last value of a numeric option, or {@code absent}. */
    long number(Flag flag, long least, long most, long absent) {
        long number = absent;
        for (String value : all(flag)) {
            number = parseNumber(flag, value, least, most);
        }
        return number;
    }

    int count(Flag flag, int least, int absent) {
        return (int) number(flag, least, Integer.MAX_VALUE, absent);
    }

    static long parseNumber(Flag flag, String value, long least, long most) {
        String expected = flag.shown() + " takes a whole number from " + least
                + (most < Integer.MAX_VALUE ? " to " + most : "") + ", not '" + value + "'";
        try {
            long number = Long.parseLong(value);
            if (number < least || number > most) {
                throw Main.usage(expected);
            }
            return number;
        } catch (NumberFormatException e) {
            throw new SortException(SortException.Kind.OPTIONS, expected, e);
        }
    }

    /** The value of an option that is one of a few words, in any letter case, or null. */
    <T> @Nullable T choice(Flag flag, Map<String, T> choices) {
        String value = one(flag);
        T chosen = value == null ? null : choices.get(value.toLowerCase(Locale.ROOT));
        if (value != null && chosen == null) {
            throw Main.usage(flag.shown() + " takes " + String.join(", ", new TreeSet<>(choices.keySet())) + "; not '"
                    + value + "'");
        }
        return chosen;
    }

    /** Refuses {@code flag} together with any of the others. */
    void exclude(Flag flag, Flag... others) {
        for (Flag other : others) {
            if (has(flag) && has(other)) {
                throw Main.usage(flag.shown() + " and " + other.shown() + " are incompatible");
            }
        }
    }
}
