package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Printable;

/**
 * The named parts of a value that has one of the {@link DateSpellings}.
 *
 * @param value the value
 * @param match the spelling's groups
 */
record DateParts(String value, Matcher match) {
    boolean has(String part) {
        return match.pattern().pattern().contains("(?<" + part + ">") && match.start(part) >= 0;
    }

    String text(String part) {
        return has(part) ? match.group(part) : "";
    }

    int field(String part) {
        return has(part) ? fieldAt(match.start(part), match.group(part).length()) : 0;
    }

    private int fieldAt(int start, int digits) {
        return DateFields.field(value.substring(0, start).getBytes(UTF_8).length, digits);
    }

    TimeFields time(@Nullable ZoneId zone) {
        String half = text("half").toLowerCase(Locale.ROOT);
        String offset = text("offset");
        int offsetDigits = offset.replace(":", "").length() - 1;
        return new TimeFields(
                field("hour"),
                field("minute"),
                field("second"),
                field("fraction"),
                half.isEmpty() ? -1 : half.startsWith("p") ? 12 : 0,
                offset.startsWith("+") ? 1 : -1,
                offset.isEmpty()
                        ? 0
                        : fieldAt(match.start("offset") + 1, offsetDigits > 2 ? offsetDigits - 2 : offsetDigits),
                offsetDigits > 2 ? fieldAt(match.end("offset") - 2, 2) : 0,
                zone);
    }

    /** No value shows where one year ends and the next begins, and Mar-21 may be a month with its year. */
    BadValueException doubtOfYear() {
        boolean mayBeYear = !has("hour") && text("day").length() == 2;
        return new BadValueException(
                mayBeYear ? "is ambiguous" : "has no year",
                (mayBeYear ? option(Map.of("day", "yy")) + " or " : "") + option(Map.of())
                        + " if all values are of one year");
    }

    BadValueException doubtOfZone(String name, boolean unordered) {
        ZoneOffset likeliest = ZoneNames.likeliest(name);
        Map<String, String> zone =
                likeliest == null ? Map.of("zone", "'" + name + "'", "remark", "'" + name + "'") : Map.of();
        Map<String, String> swapped = new HashMap<>(zone);
        swapped.putAll(Map.of("day", "M", "month", "d"));
        boolean dayFirst = !unordered || Integer.parseInt(text("month")) <= 12;
        boolean monthFirst = unordered && Integer.parseInt(text("day")) <= 12;
        return new BadValueException(
                "is ambiguous, since zones share their names",
                (dayFirst ? option(zone) : "")
                        + (dayFirst && monthFirst ? " or " : "")
                        + (monthFirst ? option(swapped) : "")
                        + (likeliest == null ? " if all values are in that zone" : " to read it as UTC" + likeliest));
    }

    /** The option with the pattern that reads values like this one, in which some parts have {@code other} letters. */
    private String option(Map<String, String> other) {
        Map<String, String> letters = new HashMap<>(Map.of(
                "weekday", "EEE", "day", "d", "month", "M", "name", "MMM", "minute", "mm", "second", "ss", "half", "a",
                "zone", "z", "remark", "z"));
        letters.put("year", "y".repeat(text("year").length()));
        letters.put("hour", has("half") ? "h" : "H");
        letters.put("fraction", "S".repeat(text("fraction").length()));
        letters.put("offset", text("offset").contains(":") ? "XXX" : "X");
        letters.putAll(other);
        StringBuilder pattern = new StringBuilder();
        int at = 0;
        for (String part : letters.keySet().stream()
                .filter(this::has)
                .sorted(Comparator.comparingInt(match::start))
                .toList()) {
            pattern.append(literal(at, match.start(part))).append(letters.get(part));
            at = match.end(part);
        }
        return "--date-format " + Printable.shellWord(pattern + literal(at, value.length()));
    }

    private String literal(int from, int to) {
        return value.substring(from, to).replaceAll(" +", " ").replaceAll("[a-zA-Z\\[\\]]+", "'$0'");
    }
}
