package org.totalsort.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Selector;

/** Reads keys as the command line spells them. */
final class KeySpec {
    /** The letters that modify a key, in the order that messages list them. */
    static final String MODIFIERS = "bdfghiMnrV";

    private static final Map<String, Comparison> COLUMN_TYPES = Map.of(
            "text", Comparison.TEXT, "num", Comparison.NUMBER, "date", Comparison.DATE, "natural", Comparison.NATURAL);

    private final String spec;
    private int at;

    private KeySpec(String spec) {
        this.spec = spec;
    }

    /** A key's own part, and the type and direction after it. Only known words count as suffixes, so a name may hold colons. */
    private record Typed(String name, @Nullable Comparison type, List<String> listed, boolean descending) {
        private static final String LIST = ":list=";

        static Typed of(String spec) {
            String name = spec;
            boolean descending = suffix(name).equals("desc");
            if (descending || suffix(name).equals("asc")) {
                name = name.substring(0, name.lastIndexOf(':'));
            }
            int list = name.indexOf(LIST);
            if (list >= 0) {
                return new Typed(
                        name.substring(0, list),
                        Comparison.LIST,
                        ListFile.firstColumn(name.substring(list + LIST.length())),
                        descending);
            }
            Comparison type = COLUMN_TYPES.get(suffix(name));
            return new Typed(
                    type == null ? name : name.substring(0, name.lastIndexOf(':')), type, List.of(), descending);
        }

        Key apply(Key key) {
            Key typed = type == null ? key : type == Comparison.LIST ? key.inOrderOf(listed) : key.as(type);
            return descending ? typed.reversed() : typed;
        }
    }

    /** Reads {@code -k}. A key with no letters of its own takes the {@code inherited} ones. */
    static Key ofFields(String spec, String inherited) {
        Typed typed = Typed.of(spec);
        if (typed.type == null) {
            return typed.apply(new KeySpec(typed.name).parse(inherited));
        }
        Key key = new KeySpec(typed.name).parse(inherited.replaceAll("[ghMnV]", ""));
        if (key.comparison() != Comparison.TEXT) {
            throw Main.usage("-k '" + spec + "' has both a type and one of the letters g, h, M, n and V");
        }
        return typed.apply(key.with(Key.Filter.TRIM));
    }

    /** Reads {@code --key-bytes}. */
    static Key ofBytes(String spec, String letters) {
        int colon = spec.indexOf(':');
        long offset =
                colon < 0 ? 0 : Arguments.parseNumber(Flag.KEY_BYTES, spec.substring(0, colon), 0, Integer.MAX_VALUE);
        long length = Arguments.parseNumber(Flag.KEY_BYTES, spec.substring(colon + 1), 1, Integer.MAX_VALUE);
        return modified(new Selector.Bytes((int) offset, (int) length), letters);
    }

    /** Reads {@code --by}. */
    static Key ofColumn(String spec, String letters) {
        Typed typed = Typed.of(spec);
        return typed.apply(modified(new Selector.Column(typed.name), letters).as(Comparison.INFERRED));
    }

    private static String suffix(String spec) {
        int colon = spec.lastIndexOf(':');
        return colon < 0 ? "" : spec.substring(colon + 1).toLowerCase(Locale.ROOT);
    }

    private Key parse(String inherited) {
        int field = field();
        int character = skip('.') ? count() : 1;
        require(character > 0, "characters count from 1");
        String startLetters = letters();
        boolean ends = skip(',');
        int endField = ends ? field() : 1;
        int endCharacter = ends && skip('.') ? count() : 0;
        String endLetters = letters();
        require(
                at == spec.length(),
                at < spec.length() && spec.charAt(at) == 'R' ? "-R is not supported" : "stray character");
        if ((startLetters + endLetters).isEmpty()) {
            startLetters = inherited;
            endLetters = inherited;
        }
        Selector.Position start =
                new Selector.Position(field, character == 1 ? 0 : character, startLetters.contains("b"));
        Selector.Position end = ends ? new Selector.Position(endField, endCharacter, endLetters.contains("b")) : null;
        return modified(new Selector.Fields(start, end), startLetters + endLetters);
    }

    private int field() {
        int field = count();
        require(field > 0, "fields count from 1");
        return field;
    }

    /** A count too large for any line means the same as the largest int. */
    private int count() {
        while (at < spec.length() && Character.isWhitespace(spec.charAt(at))) {
            at++;
        }
        skip('+');
        int start = at;
        long count = 0;
        for (; at < spec.length() && spec.charAt(at) >= '0' && spec.charAt(at) <= '9'; at++) {
            count = Math.min(count * 10 + spec.charAt(at) - '0', Integer.MAX_VALUE);
        }
        require(at > start, "a number is missing");
        return (int) count;
    }

    private boolean skip(char expected) {
        boolean found = at < spec.length() && spec.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private String letters() {
        int start = at;
        while (at < spec.length() && MODIFIERS.indexOf(spec.charAt(at)) >= 0) {
            at++;
        }
        return spec.substring(start, at);
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw Main.usage("-k '" + spec + "' is not a key: " + problem + "; the form is F[.C][OPTS][,F[.C][OPTS]]");
        }
    }

    private static Key modified(Selector selector, String letters) {
        Key key = Key.of(selector);
        List<String> exclusive = new ArrayList<>();

        for (int i = 0; i < MODIFIERS.length(); i++) {
            char letter = MODIFIERS.charAt(i);
            if (letters.indexOf(letter) < 0) {
                continue;
            }
            key = switch (letter) {
                case 'd' -> key.with(Key.Filter.DICTIONARY);
                case 'f' -> key.with(Key.Filter.FOLD_CASE);
                case 'i' -> key.with(Key.Filter.PRINTABLE);
                case 'g' -> key.as(Comparison.GENERAL_NUMERIC);
                case 'h' -> key.as(Comparison.HUMAN_NUMERIC);
                case 'M' -> key.as(Comparison.MONTH);
                case 'n' -> key.as(Comparison.NUMERIC);
                case 'V' -> key.as(Comparison.VERSION);
                case 'r' -> key.reversed();
                default -> key;
            };
            // A key has one comparison, so only here can two be asked for.
            if ("ghMnV".indexOf(letter) >= 0) {
                exclusive.add("-" + letter);
            }
        }
        if (exclusive.size() > 1) {
            throw Main.usage(String.join(" and ", exclusive) + " are incompatible");
        }
        return key;
    }
}
