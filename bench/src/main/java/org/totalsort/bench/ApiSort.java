package org.totalsort.bench;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.totalsort.SortJob;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;

/** A user's program: does the job of a workload through the Java API, in a JVM with default flags. */
public final class ApiSort {
    private static final Key PRICE = Key.column("price").as(Comparison.NUMBER);

    private static final Map<String, UnaryOperator<SortJob.Builder>> JOBS = Map.ofEntries(
            entry("random", job -> job),
            entry("urls", job -> job),
            entry("logs", job -> job),
            entry("words", job -> job),
            entry("long-lines", job -> job),
            entry("reversed", job -> job),
            entry("paths", job -> job),
            entry("intervals", job -> job.order(Order.of(Format.lines(), Key.field(1), numeric(2)))),
            entry(
                    "pairs",
                    job -> job.order(Order.of(Format.lines().separatedBy('\t'), numeric(1), numeric(2))
                            .unique())),
            entry("fold", job -> job.order(Order.of(Format.lines(), Key.line().with(Key.Filter.FOLD_CASE)))),
            entry("locale", job -> job.order(Order.lines().in(Locale.ENGLISH))),
            entry("csv", job -> job.order(csv(Key.column("city"), PRICE))),
            entry("jsonl", job -> job.order(Order.of(Format.jsonLines(), Key.column("user.name"), PRICE))),
            entry("dates", job -> job.order(csv(Key.column("time").as(Comparison.DATE)))),
            entry("inferred", job -> job.order(csv(Key.column("amount")))),
            entry("money", job -> job.order(csv(Key.column("money")))),
            entry("spelled-dates", job -> job.order(csv(Key.column("date")))),
            entry("top", job -> job.order(csv(Key.column("amount").reversed())).limit(100)),
            entry(
                    "latest",
                    job -> job.order(csv(Key.column("id"), Key.column("time").reversed())
                            .groupedBy(1)
                            .unique())),
            entry("vcf", job -> job.order(Preset.VCF.order()).index()),
            entry("merge-parts", job -> job.merge().parts(16)),
            entry("entries", job -> job.order(Order.of(Format.lines().startingAt("\\d{4}-\\d\\d-\\d\\dT")))));

    private ApiSort() {}

    private static Key numeric(int field) {
        return Key.field(field).as(Comparison.NUMERIC);
    }

    private static Order csv(Key... keys) {
        return Order.of(Format.csv(), keys);
    }

    static boolean knows(String workload) {
        return JOBS.containsKey(workload);
    }

    /** The command for a workload that it {@link #knows}. */
    static String command(String workload) {
        return "java --enable-native-access=ALL-UNNAMED -cp \"$BENCH_CLASSPATH\" " + ApiSort.class.getName() + " "
                + workload + " \"$OUT\" \"$IN\"" + (workload.equals("merge-parts") ? ".?" : "");
    }

    /** Takes a workload's name, the output and the inputs. */
    public static void main(String[] arguments) {
        SortJob.Builder job = SortJob.builder().output(Path.of(arguments[1]));
        for (int input = 2; input < arguments.length; input++) {
            job.input(Path.of(arguments[input]));
        }
        requireNonNull(JOBS.get(arguments[0])).apply(job).build().run();
    }
}
