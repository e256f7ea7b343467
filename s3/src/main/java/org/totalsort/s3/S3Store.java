package org.totalsort.s3;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;
import org.totalsort.storage.Location;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * One job's client, with the SDK's usual settings. It looks each name up only once. It needs no closing, since its
 * connections belong to the JDK. Thread-safe.
 */
final class S3Store {
    /** With the SDK's back-off, these outlast about half a minute of throttling or server errors. */
    static final int ATTEMPTS = 8;

    private static final Pattern NAME = Pattern.compile("(?s)s3://([\\w.-]+)(?:/(.*))?");

    private final Map<String, S3Location> located = new ConcurrentHashMap<>();
    private final Semaphore uploads = new Semaphore(S3Upload.MOST_PIECES_UNDER_WAY);
    private @Nullable S3Client client;

    Location locate(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            // Such a name may hold a password, so it is not repeated.
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "a name in S3 is s3://BUCKET/KEY; credentials come from the AWS settings");
        }
        return located.computeIfAbsent(
                name, absent -> new S3Location(this, parts.group(1), Objects.toString(parts.group(2), ""), name));
    }

    /** Bounds the memory of all the job's uploads together. */
    Semaphore uploads() {
        return uploads;
    }

    private synchronized S3Client client() {
        if (client == null) {
            S3Client amazon = builder().crossRegionAccessEnabled(true).build();
            // Other stores refuse the SDK's newer checksums, and seldom have a host name for each bucket.
            client = amazon.serviceClientConfiguration().endpointOverride().isEmpty()
                    ? amazon
                    : builder()
                            .forcePathStyle(true)
                            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                            .serviceConfiguration(service -> service.chunkedEncodingEnabled(false))
                            .build();
        }
        return client;
    }

    private static S3ClientBuilder builder() {
        return S3Client.builder()
                .httpClientBuilder(UrlConnectionHttpClient.builder().connectionTimeout(Duration.ofSeconds(10)))
                .overrideConfiguration(
                        client -> client.retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .circuitBreakerEnabled(false)
                                .build()));
    }

    /** Makes a request, and turns a refusal into a {@link Refusal}. */
    <T> T request(Function<S3Client, T> call) throws IOException {
        try {
            return call.apply(client());
        } catch (S3Exception e) {
            throw new Refusal(
                    e.statusCode(),
                    e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode());
        } catch (SdkException | UncheckedIOException e) {
            throw new IOException(reason(e));
        }
    }

    /** The SDK's own messages go on about each place where it has looked for credentials. */
    private static String reason(RuntimeException failure) {
        String message = Objects.toString(failure.getMessage(), "");
        if (message.startsWith("Unable to load credentials")) {
            return "there are no AWS credentials; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE";
        }
        return message.startsWith("Unable to load region") ? "there is no AWS region; set AWS_REGION" : message;
    }

    /** An answer of the store. It holds only the status and the code, since a store's message may quote a key. */
    static final class Refusal extends IOException {
        static final int NOT_FOUND = 404;
        static final int CONFLICT = 409;
        static final int CONDITION_FAILED = 412;

        private static final long serialVersionUID = 1;

        final int status;

        Refusal(int status, @Nullable String code) {
            super((status == NOT_FOUND
                            ? "no such object or bucket"
                            : status == 401 || status == 403 ? "permission denied" : "the store refused it")
                    + " (" + (code != null && code.matches("[A-Za-z]{1,40}") ? code + ", " : "") + "status " + status
                    + ")");
            this.status = status;
        }
    }
}
