package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.SortException;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/**
 * An input that has been opened far enough to know its encoding.
 *
 * @param encoding what was found
 * @param head the first bytes of the content
 * @param rest the content after them
 */
public record Content(InputEncoding encoding, Buffer head, SourceReader rest) {
    /** A shorter head is all of the content. */
    public static final int HEAD_BYTES = 4096;

    /** More than any real file has, and an end to one that holds itself. */
    private static final int MOST_LAYERS = 4;

    /**
     * What a file's first bytes may tell. Its suffix always may.
     *
     * @param signatures whether they may show compression, or a container that is refused
     * @param utf16 whether they may be a byte order mark of UTF-16
     * @param nulIsText whether records end in NUL
     * @param named the character set that the user has named, or null
     */
    public record Signs(
            boolean signatures,
            boolean utf16,
            boolean nulIsText,
            @Nullable Charset named) {}

    /** Refuses a file whose decompressor needs more than {@code mostDecoderBytes}. */
    public static Content open(Source file, Signs signs, long mostDecoderBytes) {
        String name = file.name();
        List<Compression> layers = new ArrayList<>();
        long decoderBytes = 0;
        SourceReader reader = file.open();
        try {
            Buffer head = headOf(reader);
            while (layers.size() < MOST_LAYERS) {
                Compression layer = layerOf(layers.isEmpty() ? name : "", head, signs);
                if (layer == null) {
                    break;
                }
                layers.add(layer);
                decoderBytes += layer.decoderBytes(head);
                requireRoom(name, decoderBytes, mostDecoderBytes);
                try {
                    reader = InputEncoding.decompress(layer, reader.after(head.array(), 0, head.length()), name);
                    head = headOf(reader);
                } catch (SortException e) {
                    throw e.kind() == SortException.Kind.INPUT ? undecodable(e, layer, Compression.suffixOf(name)) : e;
                }
            }
            Charset wide = signs.named != null && Charsets.isWide(signs.named) ? inByteOrder(signs.named, head) : null;
            if (signs.signatures && wide == null) {
                Container.refuseAsInput(name, head, signs.nulIsText);
            }
            Charset charset = wide != null ? wide : signs.utf16 && signs.named == null ? charsetOf(name, head) : UTF_8;
            if (!charset.equals(UTF_8)) {
                reader = InputEncoding.toUtf8(reader.after(head.array(), 0, head.length()), charset, name);
                head = headOf(reader);
            }
            return new Content(new InputEncoding(List.copyOf(layers), charset, decoderBytes), head, reader);
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    private static @Nullable Compression layerOf(String name, Buffer head, Signs signs) {
        Compression named = Compression.ofName(name, head);
        Compression seen = signs.signatures ? Compression.ofContent(head) : null;
        // Hadoop's blocks have no true signature, so a name is better evidence.
        boolean guessed = seen == Compression.HADOOP_LZ4 || seen == Compression.HADOOP_SNAPPY;
        return seen == null || (guessed && named != null) ? named : seen;
    }

    /** A file that fails at its very start may not be compressed at all. */
    private static SortException undecodable(SortException cause, Compression layer, String suffix) {
        String advice = suffix.isEmpty()
                ? "it starts like " + layer.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                        + ", so if it is not compressed, give --format lines"
                : "if it is not compressed, take " + suffix + " off its name";
        return new SortException(cause.kind(), cause.getMessage() + "; " + advice, cause);
    }

    private static void requireRoom(String name, long needed, long available) {
        if (needed > available) {
            throw new SortException(
                    SortException.Kind.LIMIT,
                    name + " takes " + (needed >> 20)
                            + " MiB to decompress, which the memory budget cannot spare; give -S "
                            + (5 * (needed >> 20) + 5) + "M, or decompress it first");
        }
    }

    private static Buffer headOf(SourceReader reader) {
        Buffer head = new Buffer();
        head.appendFrom(reader, HEAD_BYTES);
        return head;
    }

    /** A form that reads and writes a byte order mark as any other character, so that the header keeps it. */
    private static Charset inByteOrder(Charset wide, Buffer head) {

        int mark = head.length() < 2 ? 0 : Words.loadInt(head.array(), 0) & 0xffff;
        return mark == 0xfeff || (mark != 0xfffe && wide.name().contains("LE")) ? UTF_16LE : UTF_16BE;
    }

    private static Charset charsetOf(String name, Buffer head) {
        int mark = head.length() < 2 ? 0 : Words.loadInt(head.array(), 0) & 0xffff;
        if (mark != 0xfeff && mark != 0xfffe) {
            return UTF_8;
        }
        // In UTF-16, a line feed comes with a zero byte.
        int lineFeeds = Words.count(head.array(), 0, head.length(), (byte) '\n');
        boolean endsInOne = head.length() < HEAD_BYTES && head.array()[head.length() - 1] == '\n';
        if (Words.count(head.array(), 0, head.length(), (byte) 0) == 0 && (endsInOne || lineFeeds > HEAD_BYTES / 200)) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    name + " starts as UTF-16, but its line ends are not; give --format lines to sort its bytes");
        }
        return mark == 0xfeff ? UTF_16LE : UTF_16BE;
    }
}
