package org.totalsort.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.davidmoten.bigsorter.DataSerializer;
import com.github.davidmoten.bigsorter.Serializer;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.OfflineSorter;
import org.totalsort.ObjectSorter;

/** A user's program: sorts objects by a string and a long with one library, and prints a digest of their order. */
public final class ObjectSorts {
    record Event(String user, long time, int kind) {
        static final Comparator<Event> ORDER = Comparator.comparing(Event::user).thenComparingLong(Event::time);
        static final ObjectSorter<Event> SORTER = ObjectSorter.<Event>of(Event::write, Event::read)
                .byString(Event::user)
                .byLong(Event::time);

        void write(DataOutput out) throws IOException {
            out.writeUTF(user);
            out.writeLong(time);
            out.writeInt(kind);
        }

        static Event read(DataInput in) throws IOException {
            return new Event(in.readUTF(), in.readLong(), in.readInt());
        }
    }

    private ObjectSorts() {}

    static Stream<Event> events(int count) {
        SplittableRandom random = new SplittableRandom(Inputs.SEED);
        return IntStream.range(0, count)
                .mapToObj(index -> new Event(
                        "user-" + random.nextInt(1_000_000), 1_600_000_000_000L + random.nextLong(1L << 37), index));
    }

    /** Takes the library, the number of objects and a directory for temporary files. */
    public static void main(String[] arguments) throws IOException {
        Stream<Event> events = events(Integer.parseInt(arguments[1]));
        Path scratch = Path.of(arguments[2]);
        long[] digest = new long[1];
        Consumer<Event> use = event -> digest[0] = digest[0] * 31 + event.user.hashCode() + event.time;
        switch (arguments[0]) {
            case "big-sorter" -> bigSorter(events, scratch, use);
            case "OfflineSorter" -> offlineSorter(events, scratch, use);
            case "ArrayList.sort" -> {
                List<Event> all = events.collect(Collectors.toCollection(ArrayList::new));
                all.sort(Event.ORDER);
                all.forEach(use);
            }
            default -> {
                try (Stream<Event> sorted =
                        Event.SORTER.temporaryDirectory(scratch).sort(events)) {
                    sorted.forEachOrdered(use);
                }
            }
        }
        System.out.println(digest[0]);
    }

    private static void bigSorter(Stream<Event> events, Path scratch, Consumer<Event> use) {
        Serializer<Event> serializer = new DataSerializer<>() {
            @Override
            public Event read(DataInputStream in) throws IOException {
                return Event.read(in);
            }

            @Override
            public void write(DataOutputStream out, Event event) throws IOException {
                event.write(out);
            }
        };
        try (Stream<Event> sorted = com.github.davidmoten.bigsorter.Sorter.serializer(serializer)
                .comparator(Event.ORDER)
                .inputItems(events.iterator())
                .outputAsStream()
                .tempDirectory(scratch.toFile())
                .maxItemsPerFile(1_000_000)
                .bufferSize(1 << 16)
                .initialSortInParallel()
                .sort()) {
            sorted.forEachOrdered(use);
        }
    }

    /** It compares bytes, so each event is written as the key that sorts it. */
    private static void offlineSorter(Stream<Event> events, Path scratch, Consumer<Event> use) throws IOException {
        try (FSDirectory directory = FSDirectory.open(scratch)) {
            IndexOutput input = directory.createTempOutput("events", "in", IOContext.DEFAULT);
            try (OfflineSorter.ByteSequencesWriter writer = new OfflineSorter.ByteSequencesWriter(input)) {
                for (Iterator<Event> each = events.iterator(); each.hasNext(); ) {
                    Event event = each.next();
                    byte[] user = event.user.getBytes(UTF_8);
                    writer.write(ByteBuffer.allocate(user.length + 13)
                            .put(user)
                            .put((byte) 0)
                            .putLong(event.time)
                            .putInt(event.kind)
                            .array());
                }
                CodecUtil.writeFooter(input);
            }
            String sorted = new OfflineSorter(directory, "events").sort(input.getName());
            try (OfflineSorter.ByteSequencesReader reader =
                    new OfflineSorter.ByteSequencesReader(directory.openChecksumInput(sorted), sorted)) {
                for (BytesRef bytes = reader.next(); bytes != null; bytes = reader.next()) {
                    ByteBuffer numbers = ByteBuffer.wrap(bytes.bytes, bytes.offset + bytes.length - 12, 12);
                    use.accept(new Event(
                            new String(bytes.bytes, bytes.offset, bytes.length - 13, UTF_8),
                            numbers.getLong(),
                            numbers.getInt()));
                }
            }
            directory.deleteFile(input.getName());
            directory.deleteFile(sorted);
        }
    }
}
