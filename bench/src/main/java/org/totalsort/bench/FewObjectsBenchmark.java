package org.totalsort.bench;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to sort a thousand objects, once the JVM is warm. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class FewObjectsBenchmark {
    private final List<ObjectSorts.Event> events = ObjectSorts.events(1000).toList();

    @Benchmark
    public long sort() {
        try (Stream<ObjectSorts.Event> sorted = ObjectSorts.Event.SORTER.sort(events)) {
            return sorted.mapToLong(ObjectSorts.Event::time).sum();
        }
    }
}
