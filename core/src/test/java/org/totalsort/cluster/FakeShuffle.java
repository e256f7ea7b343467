package org.totalsort.cluster;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.model.SortException;
import org.totalsort.runtime.Meter;
import org.totalsort.spi.Capacity;
import org.totalsort.spi.EngineProvider;
import org.totalsort.spi.Resources;
import org.totalsort.spi.SampleTask;
import org.totalsort.spi.Shuffle;
import org.totalsort.spi.SortTasks;
import org.totalsort.spi.Split;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Location;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/**
 * A cluster at its worst, within its contract: tasks run in any order, are sent as bytes, fail halfway and are run twice,
 * and blocks arrive in any order before they are sorted by number. A test may then {@code tamper} with a part's blocks.
 */
public record FakeShuffle(
        Path directory, Random random, int configuredParts, UnaryOperator<List<FakeShuffle.Block>> tamper)
        implements EngineProvider, Shuffle, Capacity, TaskContext {
    record Block(int part, long number, byte[] bytes) {}

    private static final class LostTask extends SortException {
        private static final long serialVersionUID = 1;

        LostTask() {
            super(Kind.CLUSTER, "this attempt is lost");
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Serializable> T sent(T value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(value);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs attempts, each of which may be lost at a step, and returns the result of any one that was not. */
    private <T> T attempts(Function<Runnable, T> attempt) {
        List<T> results = new ArrayList<>();
        while (results.isEmpty() || random.nextInt(3) == 0) {
            AtomicInteger steps = new AtomicInteger(random.nextInt(3) == 0 ? random.nextInt(5) : Integer.MAX_VALUE);
            try {
                results.add(attempt.apply(() -> {
                    if (steps.getAndDecrement() == 0) {
                        throw new LostTask();
                    }
                }));
            } catch (LostTask e) {
                // It is tried again.
            }
        }
        return results.get(random.nextInt(results.size()));
    }

    @Override
    public List<byte[]> sample(SampleTask task, List<Split> splits, Watcher watcher) {
        return splits.stream()
                .map(split -> attempts(step -> sent(task).sample(sent(split), this)))
                .toList();
    }

    @Override
    public List<byte[]> sort(SortTasks tasks, List<Split> splits, Output output, Watcher watcher) {
        List<Split> reordered = new ArrayList<>(splits);
        Collections.shuffle(reordered, random);
        List<Block> blocks = new ArrayList<>();
        for (Split split : reordered) {
            blocks.addAll(attempts(step -> {
                List<Block> routed = new ArrayList<>();
                sent(tasks).route(sent(split), this, (part, number, bytes, length) -> {
                    step.run();
                    routed.add(new Block(part, number, Arrays.copyOf(bytes, length)));
                });
                return routed;
            }));
        }
        Collections.shuffle(blocks, random);
        return IntStream.range(0, output.parts())
                .mapToObj(part -> sortPart(tasks, part, blocks, output))
                .toList();
    }

    private byte[] sortPart(SortTasks tasks, int part, List<Block> all, Output output) {
        List<Block> own = tamper.apply(all.stream()
                .filter(block -> block.part == part)
                .sorted(Comparator.comparingLong(Block::number))
                .toList());
        List<byte[]> fileAndReport = attempts(step -> {
            Iterator<Block> left = own.iterator();
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            SortTasks.BlockSource source = sink -> {
                step.run();
                Block block = left.hasNext() ? left.next() : null;
                if (block != null) {
                    sink.accept(block.part, block.number, block.bytes, block.bytes.length);
                }
                return block != null;
            };
            byte[] report = sent(tasks).sort(part, this, source, file);
            return List.of(file.toByteArray(), report);
        });
        try {
            Path folder = Files.createDirectories(Path.of(output.directory().uri()));
            Files.write(folder.resolve(Manifest.Part.nameOf(part, output.suffix())), fileAndReport.get(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return fileAndReport.get(1);
    }

    @Override
    public String name() {
        return "fake";
    }

    @Override
    public Shuffle open(ClusterSettings settings, Resources resources, List<Source> inputs, Location output) {
        directory.toFile().mkdir();
        return this;
    }

    @Override
    public Capacity capacity() {
        return this;
    }

    @Override
    public Location scratch() {
        return new LocalLocation(directory);
    }

    /** One directory stands for the client's own disk. */
    @Override
    public boolean reaches(URI uri) {
        return !uri.getPath().contains("/client/");
    }

    @Override
    public void close() {
        scratch().delete();
    }

    @Override
    public int parts() {
        return configuredParts;
    }

    @Override
    public Sampling sampling(Sampling asked) {
        return asked;
    }

    @Override
    public int clientThreads() {
        return 1 + random.nextInt(4);
    }

    @Override
    public long clientBytes(long liveBytes) {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public long splitBytes(long inputBytes, double growth) {
        return inputBytes / (2 + random.nextInt(8)) + 1;
    }

    @Override
    public Resources resources() {
        return new Resources(1, 2, List.of(directory), false, false);
    }

    @Override
    public Location locate(URI uri, String name) {
        return new LocalLocation(Path.of(uri), name);
    }

    @Override
    public void advance(long bytes) {}

    @Override
    public void count(Figure figure, long amount) {}

    /** Sorts on a cluster that repeats, loses and reorders tasks, but brings every block as it should. */
    public static Report run(JobSpec spec, Path directory, Random random) {
        FakeShuffle cluster = new FakeShuffle(directory.resolve("scratch"), random, 3, blocks -> blocks);
        return new ClusterJob(spec, StorageResolver.local(), cluster, new Meter(progress -> {})).sort();
    }
}
