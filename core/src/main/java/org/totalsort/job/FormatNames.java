package org.totalsort.job;

import java.util.Locale;
import java.util.Optional;
import org.totalsort.codec.Compression;
import org.totalsort.model.Format;

/** The formats that file names stand for. */
public final class FormatNames {
    private FormatNames() {}

    public static Optional<Format> ofFile(String name) {
        String plain = Compression.withoutSuffix(name);
        return switch (plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "csv" -> Optional.of(Format.csv());
            case "tsv", "tab" -> Optional.of(Format.tsv());
            case "jsonl", "ndjson", "json" -> Optional.of(Format.jsonLines());
            default -> Optional.empty();
        };
    }
}
