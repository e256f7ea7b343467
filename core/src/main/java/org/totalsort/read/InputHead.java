package org.totalsort.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Content;
import org.totalsort.codec.InputEncoding;
import org.totalsort.format.Head;
import org.totalsort.format.MalformedException;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/**
 * What the first bytes of an input have shown.
 *
 * @param encoding how its bytes become its content
 * @param start where the records start in the content
 * @param lines how many lines lie before them, or -1 if that was not counted
 * @param rewound for a pipe, which cannot be opened again, its content from the first record on
 */
record InputHead(
        InputEncoding encoding,
        long start,
        long lines,
        @Nullable SourceReader rewound) {
    /** Always the same, so that what is inferred from a head does not depend on how the input arrives. */
    static final int INFERENCE_BYTES = 256 << 10;

    /** Finds the header in the head of an input. */
    interface HeaderRule {
        int NEEDS_MORE = -1;

        int headerLength(String name, Head head, Charset charset);
    }

    /** A rule that {@code infers} is shown enough records to infer from. */
    static InputHead read(Source file, Content.Signs signs, HeaderRule rule, boolean infers, ReadLimits limits) {
        Content content = Content.open(file, signs, limits.decoderBytes());
        SourceReader rewound = null;
        try {
            Buffer head = content.head();
            boolean more = head.length() == Content.HEAD_BYTES
                    && (!infers || head.appendFrom(content.rest(), INFERENCE_BYTES - head.length()));
            int length;
            while ((length = headerLength(file.name(), rule, content, more)) == HeaderRule.NEEDS_MORE) {
                if (head.length() >= Limits.HEADER_BYTES) {
                    throw new SortException(
                            SortException.Kind.LIMIT,
                            file.name() + ": the header is longer than the limit of " + (Limits.HEADER_BYTES >> 20)
                                    + " MiB");
                }
                more = head.appendFrom(content.rest(), head.length());
            }
            if (file.size() == Source.STREAM) {
                // A terminal can be read again after its end, and would then wait for a second one.
                rewound = more
                        ? content.rest().after(head.array(), length, head.length())
                        : ended(file.name(), content).after(head.array(), length, head.length());
            }
            return new InputHead(
                    content.encoding(), length, Words.count(head.array(), 0, length, (byte) '\n'), rewound);
        } finally {
            if (rewound == null) {
                content.rest().close();
            }
        }
    }

    private static SourceReader ended(String name, Content content) {
        content.rest().close();
        return new SourceReader(name, InputStream.nullInputStream());
    }

    private static int headerLength(String name, HeaderRule rule, Content content, boolean more) {
        Buffer head = content.head();
        Charset charset = content.encoding().charset();
        try {
            return rule.headerLength(
                    name, new Head(head.array(), head.length(), !more, !charset.equals(UTF_8)), charset);
        } catch (MalformedException e) {
            int line = Words.count(head.array(), 0, Math.min(e.position(), head.length()), (byte) '\n') + 1;
            throw new BadRecordException(SortException.Kind.INPUT, name + ":" + line + ": " + e.getMessage(), 0);
        }
    }
}
