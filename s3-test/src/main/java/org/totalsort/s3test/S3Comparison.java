package org.totalsort.s3test;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Times 1 GB from S3 to S3, with and without 30 ms on each request, and against downloading, GNU sort and uploading. */
public final class S3Comparison {
    private static final int ROUNDS = 3;
    private static final String OURS = "totalsort sort -o s3://data/out s3://data/in";

    private record Contender(String name, int delayMillis, String script) {}

    private S3Comparison() {}

    /** Takes a scratch directory, the directory of the launcher, and the server's class path. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<Contender> contenders = new ArrayList<>(List.of(
                new Contender("totalsort", 0, OURS),
                new Contender("totalsort, 30 ms", 30, OURS),
                new Contender(
                        "curl, GNU sort, curl, 30 ms",
                        30,
                        "via /in -o copy; sort -S 50% -T . -o sorted copy; via /out -T sorted")));
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        try (S3Server s3 = new S3Server(Path.of(arguments[0]), Path.of(arguments[1]), arguments[2])) {
            String sorted =
                    s3.run("totalsort gen --ascii --records 10000000 -o in; s3 /in -T in; sort -T . in | cksum; rm in");
            for (int round = 0; round < ROUNDS; round++) {
                for (Contender contender : contenders) {
                    s3.proxy().follow(request -> {
                        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(contender.delayMillis()));
                        return FaultProxy.Fault.NONE;
                    });
                    long start = System.nanoTime();
                    s3.run(contender.script());
                    seconds.computeIfAbsent(contender.name(), name -> new ArrayList<>())
                            .add((System.nanoTime() - start) / 1e9);
                    if (!s3.run("s3 /out | cksum; s3 /out -X DELETE; rm -f copy sorted; sync")
                            .equals(sorted)) {
                        throw new IOException(contender.name() + " gave another result");
                    }
                }
                Collections.rotate(contenders, 1);
            }
        }
        System.out.println("| Program | Median |\n|---|--:|");
        seconds.forEach((name, times) -> System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s |%n",
                name,
                times.stream().sorted().toList().get(ROUNDS / 2)));
    }
}
