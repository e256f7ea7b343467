package org.totalsort.parts;

import java.util.function.Function;
import org.totalsort.bytes.Buffer;
import org.totalsort.format.MalformedException;
import org.totalsort.model.SortException;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/** What the files that describe a parts directory have in common: a version, a size limit and their errors. */
final class StoredFile {
    /** Raised, with a way to read the old one, whenever a stored name or meaning changes. */
    static final int VERSION = 1;

    private static final int MOST_BYTES = 512 << 20;

    private StoredFile() {}

    /** Parses a file, taking an IllegalArgumentException as a sign that it is damaged. */
    static <T> T read(Source source, String kind, Function<Buffer, T> parser) {
        Buffer content = new Buffer();
        try (SourceReader reader = source.open()) {
            if (source.size() > MOST_BYTES || reader.appendTo(content, MOST_BYTES)) {
                throw new IllegalArgumentException("it is larger than 512 MiB");
            }
        } catch (IllegalArgumentException e) {
            throw unusable(source, kind, e);
        }
        try {
            return parser.apply(content);
        } catch (IllegalArgumentException | SortException | MalformedException e) {
            throw unusable(source, kind, e);
        }
    }

    private static SortException unusable(Source source, String kind, RuntimeException cause) {
        return new SortException(
                SortException.Kind.INPUT,
                source.name() + " is not a usable " + kind + ": " + cause.getMessage(),
                cause);
    }

    static void checkVersion(Json json) {
        int version = json.getInt("version");
        require(version <= VERSION, "it has format version " + version + ", which needs a newer totalsort");
        require(version > 0, "its version is wrong");
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
