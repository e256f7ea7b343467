package org.totalsort.bench;

import java.util.HashMap;
import java.util.Map;

/**
 * One input and what each sorter is asked to do with it. Commands are bash, with the files in {@code $IN} and {@code
 * $OUT}.
 *
 * @param name how it is chosen and shown
 * @param input the input's file name
 * @param header the input's first line, with its line end
 * @param generator the input's lines
 * @param share the input's size, as a share of the size that was asked for
 * @param ours our command
 * @param peers the others' commands, by name
 */
record Workload(
        String name,
        String input,
        String header,
        Inputs.Generator generator,
        double share,
        String ours,
        Map<String, String> peers) {
    static final String OUR_USUAL = "totalsort from file to file";

    /** Whatever the DuckDB command is asked, the newer DuckDB is asked through JDBC. */
    Workload {
        peers = new HashMap<>(peers);
        String query = peers.get("DuckDB");
        if (query != null) {
            peers.put(
                    "DuckDB 2",
                    query.replace(
                            "duckdb -c",
                            "java --enable-native-access=ALL-UNNAMED -cp \"$BENCH_CLASSPATH:$DUCKDB_JDBC\" "
                                    + DuckDbQuery.class.getName()));
        }
    }

    boolean hasPeers() {
        return !peers.containsKey(OUR_USUAL);
    }

    /** A command that prints what must be the same of each program's output. */
    String digest() {
        String content = "{ [ -d \"$OUT\" ] && cat \"$OUT\"/part-* || zcat -f \"$OUT\"; } | ";
        // Some peers print values anew, or have an order of their own.
        boolean reprinted =
                input.endsWith(".csv") || input.endsWith(".jsonl") || name.equals("locale") || name.equals("entries");
        return content + (reprinted ? "wc -l" : input.endsWith(".vcf") ? "grep -v '^#' | cksum" : "cksum");
    }

    boolean writesGzip() {
        return input.endsWith(".gz") || input.endsWith(".vcf");
    }
}
