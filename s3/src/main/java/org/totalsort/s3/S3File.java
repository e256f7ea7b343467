package org.totalsort.s3;

import java.io.IOException;
import java.io.SequenceInputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;
import org.totalsort.storage.BlockInput;
import org.totalsort.storage.Failures;
import org.totalsort.storage.PositionalReader;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * One version of an object. Each request is pinned to it, so an object that is replaced meanwhile is an error.
 *
 * @param version its entity tag
 */
record S3File(S3Store store, String bucket, String key, String name, long size, String version) implements Source {
    /** Most readers in sequence want only a header. One that goes past this much is worth several connections. */
    private static final int FIRST_BYTES = 1 << 20;

    private static final int BLOCK_BYTES = 1 << 20;
    private static final int BLOCKS_AHEAD = 6;

    /** A short read fetches this much around it. */
    private static final int BYTES_BEFORE = 16 << 10;

    private static final int BYTES_AFTER = 64 << 10;

    static URI uriOf(String bucket, String key) {
        try {
            return new URI("s3", bucket, "/" + key, null, null);
        } catch (URISyntaxException e) {
            throw new SortException(SortException.Kind.OPTIONS, "s3://" + bucket + "/" + key + " is no URI", e);
        }
    }

    @Override
    public URI uri() {
        return uriOf(bucket, key);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public SourceReader open() {
        long first = Math.min(size, FIRST_BYTES);
        PositionalReader rest = openPositional().from(first).readingAhead(size - first, BLOCK_BYTES, BLOCKS_AHEAD);
        return new SourceReader(name, new SequenceInputStream(new Body(0, first), rest.stream(size - first)));
    }

    @Override
    public SourceReader openFrom(long position) {
        return new SourceReader(name, new Body(position, size));
    }

    @Override
    public PositionalReader openPositional() {
        return new PositionalReader(name, this::fetch, () -> {}).keepingNearby(size, BYTES_BEFORE, BYTES_AFTER);
    }

    private int fetch(long position, byte[] target, int at, int length) throws IOException {
        try (Body body = new Body(position, position + length)) {
            body.readNBytes(target, at, length);
            return length;
        }
    }

    /** A range of the object. The SDK repeats a request that fails, and this one whose body breaks off. */
    private final class Body extends BlockInput {
        private final long end;
        private long position;
        private @Nullable ResponseInputStream<GetObjectResponse> response;

        Body(long position, long end) {
            this.position = position;
            this.end = end;
        }

        @Override
        public int read(byte[] target, int at, int length) throws IOException {
            for (int attempt = 1; position < end; attempt++) {
                response = response == null ? request() : response;
                try {
                    int count = response.read(target, at, (int) Math.min(length, end - position));
                    if (count < 0) {
                        throw new IOException("the connection broke off");
                    }
                    position += count;
                    return count;
                } catch (IOException | RuntimeException e) {
                    close();
                    Failures.checkCancelled();
                    if (attempt == S3Store.ATTEMPTS) {
                        throw e instanceof IOException broken ? broken : new IOException(e.getMessage(), e);
                    }
                }
            }
            return -1;
        }

        private ResponseInputStream<GetObjectResponse> request() throws IOException {
            ResponseInputStream<GetObjectResponse> answer;
            try {
                answer = store.request(s3 -> s3.getObject(request ->
                        request.bucket(bucket).key(key).ifMatch(version).range("bytes=" + position + "-" + (end - 1))));
            } catch (S3Store.Refusal e) {
                if (e.status == S3Store.Refusal.CONDITION_FAILED || e.status == S3Store.Refusal.NOT_FOUND) {
                    throw Source.changed(name);
                }
                throw e;
            }
            // A store that ignored the condition or the range would give other bytes than those asked for.
            Long length = answer.response().contentLength();
            if (!unquoted(version).equals(unquoted(answer.response().eTag()))
                    || (length != null && length != end - position)) {
                answer.abort();
                throw Source.changed(name);
            }
            return answer;
        }

        @Override
        public void close() throws IOException {
            ResponseInputStream<GetObjectResponse> open = response;
            response = null;
            if (open != null && position < end) {
                // Closing would first read all the rest.
                open.abort();
            } else if (open != null) {
                open.close();
            }
        }
    }

    private static String unquoted(@Nullable String tag) {
        return Objects.toString(tag, "").replace("\"", "");
    }
}
