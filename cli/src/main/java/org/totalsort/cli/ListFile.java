package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.stream.Stream;
import org.totalsort.codec.Content;
import org.totalsort.job.FormatNames;
import org.totalsort.model.Format;
import org.totalsort.model.Place;
import org.totalsort.model.RawText;
import org.totalsort.storage.SourceReader;
import org.totalsort.storage.StorageResolver;

/** Reads the short text files that options name, an entry a line. */
final class ListFile {
    private ListFile() {}

    /** The lines that are not empty, as they are read. Closing the stream closes the file. */
    static Stream<String> lines(Place place) {
        Content content = Content.open(
                StorageResolver.local().file(place), new Content.Signs(true, true, false, null), Long.MAX_VALUE);
        SourceReader bytes =
                content.rest().after(content.head().array(), 0, content.head().length());
        return new BufferedReader(new InputStreamReader(bytes, ISO_8859_1))
                .lines()
                .map(line -> RawText.decode(line.getBytes(ISO_8859_1)))
                .map(line -> line.startsWith("\ufeff") ? line.substring(1) : line)
                .filter(line -> !line.isEmpty())
                .onClose(bytes::close);
    }

    /** The first column of a genome file, a FASTA index or a plain list. A tab ends it, and so does a comma in CSV. */
    static List<String> firstColumn(String name) {
        String ends = FormatNames.ofFile(name).filter(Format.csv()::equals).isPresent() ? "[\t,]" : "\t";
        try (Stream<String> lines = lines(Place.of(name))) {
            List<String> values = lines.map(line -> line.split(ends, 2)[0].strip())
                    .filter(value -> !value.isEmpty())
                    .toList();
            if (values.isEmpty()) {
                throw Main.usage("the list " + name + " is empty");
            }
            return values;
        }
    }
}
