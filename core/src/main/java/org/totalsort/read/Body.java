package org.totalsort.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.format.Head;
import org.totalsort.format.MalformedException;
import org.totalsort.io.Compression;
import org.totalsort.io.Failures;
import org.totalsort.io.Source;
import org.totalsort.io.SourceReader;
import org.totalsort.model.Codec;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;

/** The records of one input: decompressed, in UTF-8 if it is a table in UTF-16, and without its header. Thread-safe. */
public final class Body implements Source {
    /** Always the same, so that what is inferred from a head does not depend on how the input arrives. */
    private static final int HEAD_BYTES = 256 << 10;

    /** Finds the header in the head of an input. */
    interface HeaderRule {
        int NEEDS_MORE = -1;

        int headerLength(Body body, Head head, Charset charset);
    }

    private final Source file;
    private final Codec codec;
    private final boolean mayBeUtf16;
    private final long end;
    private @Nullable HeaderRule rule;
    private Charset charset = UTF_8;
    private long start;

    /** A pipe whose head has been read, rewound to its first record. */
    private @Nullable SourceReader rewound;

    private long headerLines = -1;

    Body(Source file, @Nullable HeaderRule rule, boolean mayBeUtf16) {
        this.file = file;
        this.codec = Codec.ofFileName(file.name());
        this.rule = rule;
        this.mayBeUtf16 = mayBeUtf16;
        this.end = codec == Codec.NONE ? file.size() : STREAM;
    }

    private Body(Source file, long start, long end) {
        this.file = file;
        this.codec = Codec.NONE;
        this.mayBeUtf16 = false;
        this.start = start;
        this.end = end;
    }

    /** Whole, uncompressed records at {@code start..end} of a file. */
    public static Body ofRange(Source file, long start, long end) {
        return new Body(file, start, end);
    }

    /** The records from {@code start} on, in the content of a file that is compressed or in {@code charset}. */
    public static Body ofRest(Source file, long start, Charset charset) {
        Body body = new Body(file, null, false);
        body.start = start;
        body.charset = charset;
        body.headerLines = start == 0 ? 0 : 1;
        return body;
    }

    public Source file() {
        return file;
    }

    /** Where the records start in the file's content. */
    public long start() {
        findHeader();
        return start;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long size() {
        if (end == STREAM) {
            return STREAM;
        }
        findHeader();
        return charset.equals(UTF_8) ? Math.max(end - start, 0) : STREAM;
    }

    synchronized void findHeader() {
        if (rule == null) {
            return;
        }
        SourceReader reader = openContent();
        try {
            Buffer head = new Buffer();
            boolean more = reader.appendTo(head, HEAD_BYTES);
            if (mayBeUtf16 && isUtf16(head)) {
                charset = head.array()[0] == -1 ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
                reader = toUtf8(rewind(head, 0, reader));
                head = new Buffer();
                more = reader.appendTo(head, HEAD_BYTES);
            }
            int length;
            while ((length = headerLength(rule, head, more)) == HeaderRule.NEEDS_MORE) {
                more = reader.appendTo(head, head.length());
            }
            start = length;
            headerLines = Words.count(head.array(), 0, length, (byte) '\n');
            rewound = file.size() == STREAM ? rewind(head, length, reader) : null;
            rule = null;
        } finally {
            if (rewound == null) {
                reader.close();
            }
        }
    }

    private int headerLength(HeaderRule headerRule, Buffer head, boolean more) {
        try {
            int length = headerRule.headerLength(this, new Head(head.array(), head.length(), !more), charset);
            if (length == HeaderRule.NEEDS_MORE && head.length() >= Limits.RECORD_BYTES) {
                throw new SortException(
                        SortException.Kind.LIMIT, name() + ": the header " + BadRecordException.TOO_LONG);
            }
            return length;
        } catch (MalformedException e) {
            int line = Words.count(head.array(), 0, Math.min(e.position(), head.length()), (byte) '\n') + 1;
            throw new BadRecordException(SortException.Kind.INPUT, name() + ":" + line + ": " + e.getMessage(), 0);
        }
    }

    private static boolean isUtf16(Buffer head) {
        int mark = Words.loadInt(head.array(), 0) & 0xffff;
        return head.length() >= 2 && (mark == 0xfeff || mark == 0xfffe);
    }

    private SourceReader rewind(Buffer head, int from, SourceReader rest) {
        return new SourceReader(
                name(),
                new SequenceInputStream(new ByteArrayInputStream(head.array(), from, head.length() - from), rest));
    }

    private SourceReader toUtf8(SourceReader wide) {
        try {
            InputStreamReader text = new InputStreamReader(wide, charset.newDecoder());
            return new SourceReader(
                    name(),
                    ReaderInputStream.builder()
                            .setReader(text)
                            .setCharset(UTF_8)
                            .get());
        } catch (IOException e) {
            throw Failures.reading(name(), e);
        }
    }

    private SourceReader openContent() {
        SourceReader raw = file.open();
        try {
            return codec == Codec.NONE ? raw : new SourceReader(name(), Compression.decompress(codec, raw));
        } catch (IOException e) {
            raw.close();
            throw Failures.reading(name(), e);
        } catch (RuntimeException e) {
            raw.close();
            throw e;
        }
    }

    @Override
    public synchronized SourceReader open() {
        findHeader();
        SourceReader reader = rewound;
        if (reader != null) {
            rewound = null;
            return reader;
        }
        SourceReader content = charset.equals(UTF_8) ? openContent() : toUtf8(openContent());
        try {
            if (size() == STREAM) {
                content.appendTo(new Buffer(), (int) start);
                return content;
            }
            return new SourceReader(name(), content, position -> content.seek(start + position)).seek(0);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    /** Whether the records go on to wherever the file ends, which for those in {@code /proc} is not at their size. */
    boolean endsWithFile() {
        return end == STREAM || end == file.size();
    }

    /** The number of lines in the file before the first record. */
    public long linesBefore() {
        findHeader();
        return headerLines >= 0 ? headerLines : countInFile(start, (byte) '\n');
    }

    /** How often a byte occurs in the first {@code length} bytes of an uncompressed file. */
    long countInFile(long length, byte value) {
        if (length == 0) {
            return 0;
        }
        long count = 0;
        Buffer block = new Buffer();
        try (SourceReader reader = file.open()) {
            for (long left = length; left > 0; left -= HEAD_BYTES) {
                block.clear();
                reader.appendTo(block, (int) Math.min(left, HEAD_BYTES));
                count += Words.count(block.array(), 0, block.length(), value);
            }
        }
        return count;
    }

    @Override
    public void checkUnchanged() {
        file.checkUnchanged();
    }

    /** Closes a pipe that was opened for its header and never read. */
    void release() {
        if (rewound != null) {
            rewound.close();
        }
    }
}
