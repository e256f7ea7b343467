package org.totalsort.key;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The short names of time zones. */
final class ZoneNames {
    /** Each offset, and then the names that mean only it. */
    private static final Map<String, ZoneOffset> CERTAIN = table(
            "+00 Z UT UTC GMT WET, +01 CET MEZ WEST BST WAT, +02 CEST MESZ EET SAST CAT, +03 EEST MSK EAT IDT, +05 PKT,"
                    + " +07 WIB ICT, +08 HKT SGT AWST, +09 JST KST, +09:30 ACST, +10 AEST, +10:30 ACDT, +11 AEDT, +12 NZST,"
                    + " +13 NZDT, -02:30 NDT, -03 BRT, -03:30 NST, -04 EDT, -05 EST, -06 MDT, -07 MST PDT, -08 PST AKDT,"
                    + " -09 AKST, -10 HST");

    /** Names that several zones share, with the meaning that they have under a pattern. */
    private static final Map<String, ZoneOffset> SHARED = table("-06 CST, -05 CDT, -04 AST, -03 ADT, +05:30 IST");

    private ZoneNames() {}

    private static Map<String, ZoneOffset> table(String rows) {
        Map<String, ZoneOffset> table = new HashMap<>();
        for (String row : rows.split(", ", -1)) {
            List<String> words = List.of(row.split(" ", -1));
            words.subList(1, words.size()).forEach(name -> table.put(name, ZoneOffset.of(words.get(0))));
        }
        return table;
    }

    /** The zone of a name that means one thing, such as CET or Europe/Oslo, or null. */
    static @Nullable ZoneId certain(String name) {
        return name.contains("/") ? ZoneId.of(name) : CERTAIN.get(name.toUpperCase(Locale.ROOT));
    }

    static @Nullable ZoneOffset likeliest(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return CERTAIN.getOrDefault(upper, SHARED.get(upper));
    }
}
