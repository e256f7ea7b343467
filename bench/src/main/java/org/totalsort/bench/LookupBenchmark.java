package org.totalsort.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Codec;
import org.totalsort.model.Place;
import org.totalsort.model.Query;

/** The time to look up one existing key in parts of 100 MB, which are made on the first run. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 2)
@Fork(1)
public class LookupBenchmark {
    private static final long BYTES = (long) (Double.parseDouble(PeerComparison.setting("MEGABYTES", "10000")) * 1e6);

    @Param({"NONE", "GZIP", "ZSTD"})
    public Codec codec = Codec.NONE;

    private final List<Query> queries = new ArrayList<>();
    private @Nullable SortedData data;
    private int next;

    @Setup
    public void openParts() throws IOException {
        Path directory = Files.createDirectories(Path.of(PeerComparison.setting("DATA", "bench-data")));
        Path input = directory.resolve(BYTES + "-" + Inputs.SEED + "-urls.txt");
        Path parts = directory.resolve(BYTES + "-lookup-" + codec);
        if (!Files.exists(input)) {
            Inputs.write(input, "", Inputs::url, BYTES);
        }
        if (!Files.exists(parts)) {
            SortJob.builder()
                    .input(input)
                    .parts((int) (BYTES / 100_000_000) + 1)
                    .compress(codec)
                    .temporaryDirectory(directory)
                    .output(parts)
                    .build()
                    .run();
        }
        try (Stream<String> lines = Files.lines(input)) {
            lines.limit(5000).forEach(line -> queries.add(new Query.Equal(line)));
        }
        data = SortedData.open(Place.of(parts));
    }

    @Benchmark
    public long lookUp() {
        next = (next + 1) % queries.size();
        return requireNonNull(data).lookup(queries.get(next), record -> {});
    }
}
