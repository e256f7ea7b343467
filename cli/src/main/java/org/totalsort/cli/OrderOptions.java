package org.totalsort.cli;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.KeyOrders;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;

/** Turns the options that describe records and keys into an {@link Order}. */
final class OrderOptions {
    static final Set<Flag> FLAGS = Flag.inGroups(Flag.Group.GNU_ORDER, Flag.Group.RECORDS);

    private static final Set<Flag> TIES = Set.of(Flag.UNIQUE, Flag.STABLE, Flag.GROUP_KEYS);

    /** For each of the words of {@code --sort}, in their order. */
    private static final String SORT_LETTERS = "ghMnV";

    private final Arguments arguments;

    private OrderOptions(Arguments arguments) {
        this.arguments = arguments;
    }

    /** With {@code --by}, the formats that the files themselves have {@code shown} may give the format. */
    static Order parse(Arguments arguments, Supplier<List<Format>> shown) {
        OrderOptions options = new OrderOptions(arguments);
        Order preset = options.preset();
        return preset == null ? options.order(shown) : preset;
    }

    /** Whether the options say no more of the order than what becomes of equal keys. */
    static boolean namesOnlyTies(Arguments arguments) {
        return FLAGS.stream().filter(arguments::has).allMatch(TIES::contains);
    }

    /** Changes what the options say of equal keys, and leaves the rest. */
    static Order withTies(Arguments arguments, Order order) {
        Order tied = arguments.has(Flag.UNIQUE) ? order.unique() : arguments.has(Flag.STABLE) ? order.stable() : order;
        return tied.groupedBy(arguments.count(Flag.GROUP_KEYS, 1, order.groupKeys()));
    }

    private @Nullable Order preset() {
        Preset preset = arguments.choice(
                Flag.PRESET,
                Map.of("vcf", Preset.VCF, "bed", Preset.BED, "gff", Preset.GFF, "gff3", Preset.GFF, "gtf", Preset.GFF));
        String contigs = arguments.one(Flag.CONTIGS);
        if (preset == null) {
            if (contigs != null) {
                throw Main.usage("--contigs needs --preset");
            }
            return null;
        }
        Set<Flag> others = EnumSet.copyOf(FLAGS);
        others.removeAll(TIES);
        others.removeAll(Set.of(Flag.PRESET, Flag.CONTIGS, Flag.HEADER_LINES, Flag.HEADER_PREFIX));
        arguments.exclude(Flag.PRESET, others.toArray(new Flag[0]));
        Order order = contigs == null ? preset.order() : preset.order(ListFile.firstColumn(contigs));
        Format.Lines lines = ((Format.Lines) order.format()).withHeaderLines(arguments.count(Flag.HEADER_LINES, 0, 0));
        for (String prefix : arguments.all(Flag.HEADER_PREFIX)) {
            lines = lines.withHeaderPrefix(prefix);
        }
        return withTies(arguments, order.withFormat(lines));
    }

    /** Refuses keys that are not those of a parts directory. Without any, its own apply. */
    static void requireAlike(Arguments arguments, Order stored) {
        OrderOptions options = new OrderOptions(arguments);
        String letters = options.globalLetters();
        List<Key> keys = options.keys(letters);
        Locale locale = arguments.has(Flag.LOCALE) ? options.locale() : stored.locale();
        Order asked = keys.isEmpty() && letters.isEmpty()
                ? stored
                : new Order(stored.format(), keys, stored.ties(), letters.contains("r"));
        asked = new Order(asked.format(), asked.keys(), asked.ties(), asked.reverse(), locale, 0);
        Order preset = options.preset();
        if ((preset != null && preset.format().preset() != stored.format().preset())
                || !KeyOrders.areAlike(stored, KeyOrders.typedAs(asked, stored))) {
            throw Main.usage("the parts were sorted by other keys; leave the keys out, and their manifest gives them");
        }
    }

    private List<Key> keys(String letters) {
        List<Key> keys = new ArrayList<>();
        for (Arguments.Use use : arguments.uses()) {
            switch (use.flag()) {
                case KEY -> keys.add(KeySpec.ofFields(use.value(), letters));
                case KEY_BYTES -> keys.add(KeySpec.ofBytes(use.value(), letters));
                case BY -> keys.add(KeySpec.ofColumn(use.value(), letters));
                default -> {}
            }
        }
        if (keys.isEmpty() && !letters.replace("r", "").isEmpty()) {
            keys.add(KeySpec.ofFields("1", letters));
        }
        return keys;
    }

    private Order order(Supplier<List<Format>> shown) {
        String letters = globalLetters();
        List<Key> keys = keys(letters);
        if (arguments.has(Flag.BY) && letters.matches(".*[bghMnV].*")) {
            throw Main.usage(
                    "--by and -" + letters + " are incompatible; give the type in --by NAME:num, :date or :natural");
        }
        Order.Ties ties = arguments.has(Flag.UNIQUE)
                ? Order.Ties.UNIQUE
                : arguments.has(Flag.STABLE) || arguments.has(Flag.BY) ? Order.Ties.STABLE : Order.Ties.BY_RECORD;
        for (Flag flag : List.of(Flag.DECIMAL_MARK, Flag.DATE_FORMAT, Flag.NULL_VALUE, Flag.CURRENCY)) {
            if (arguments.has(flag) && keys.stream().noneMatch(Key::isTyped)) {
                throw Main.usage(flag.shown() + " needs --by, or a -k with a type");
            }
        }
        return new Order(
                FormatOptions.parse(arguments, shown),
                keys,
                ties,
                letters.contains("r"),
                locale(),
                arguments.count(Flag.GROUP_KEYS, 1, 0));
    }

    /** Also takes the names that the C library gives its locales, such as sv_SE.UTF-8. */
    private @Nullable Locale locale() {
        String given = arguments.one(Flag.LOCALE);
        String tag = given == null ? "C" : given.replaceFirst("\\..*", "").replace('_', '-');
        try {
            return tag.equals("C") || tag.equals("POSIX")
                    ? null
                    : new Locale.Builder().setLanguageTag(tag).build();
        } catch (IllformedLocaleException e) {
            throw Main.usage("--locale takes a language tag such as en or de-AT, not '" + given + "'");
        }
    }

    private String globalLetters() {
        StringBuilder letters = new StringBuilder();
        for (Arguments.Use use : arguments.uses()) {
            if (use.flag().letter != Flag.NO_LETTER && KeySpec.MODIFIERS.indexOf(use.flag().letter) >= 0) {
                letters.append(use.flag().letter);
            } else if (use.flag() == Flag.SORT) {
                letters.append(sortLetter(use.value()));
            }
        }
        return letters.toString();
    }

    private static char sortLetter(String word) {
        for (int i = 0; i < Flag.SORT.choices.size() && !word.isEmpty(); i++) {
            if (Flag.SORT.choices.get(i).startsWith(word)) {
                return SORT_LETTERS.charAt(i);
            }
        }
        throw Main.usage("--sort=" + word + " is not supported; use " + String.join(", ", Flag.SORT.choices));
    }
}
