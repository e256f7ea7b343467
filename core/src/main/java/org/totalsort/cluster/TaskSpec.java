package org.totalsort.cluster;

import java.net.URI;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.model.Codec;
import org.totalsort.output.OutputEncoding;
import org.totalsort.parts.Json;
import org.totalsort.parts.SchemaJson;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.sort.Limit;
import org.totalsort.spi.Resources;
import org.totalsort.spi.TaskContext;

/**
 * What every task of a job needs to know.
 *
 * @param encoding the schema of the records, and what becomes of them in the output
 * @param inputCharset what the inputs are written in
 * @param rejects the directory in which tasks leave rejected records, or null
 * @param suffix what follows a part's number
 * @param limit if not null, a task passes on only the records that may make it
 */
record TaskSpec(
        OutputEncoding encoding,
        Charset inputCharset,
        boolean compressesSpills,
        @Nullable URI rejects,
        String suffix,
        @Nullable Limit limit) {
    Schema schema() {
        return encoding.schema();
    }

    byte[] toBytes() {
        return SchemaJson.put(schema(), new Json())
                .put("counted", encoding.counted())
                .put("charset", encoding.charset().name())
                .put("inputCharset", inputCharset.name())
                .put("codec", encoding.codec())
                .put("indexed", encoding.indexed())
                .put("suffix", suffix)
                .put(
                        "limit",
                        limit == null
                                ? null
                                : new Json().put("records", limit.records()).put("counts", limit.counts()))
                .put("compressesSpills", compressesSpills)
                .put("rejects", Objects.toString(rejects, null))
                .toBytes();
    }

    static TaskSpec parse(byte[] bytes) {
        Json json = Json.parse(bytes);
        Json limit = json.find("limit", Json.class);
        return new TaskSpec(
                new OutputEncoding(
                        json.has("rejects") ? SchemaJson.read(json).tolerating() : SchemaJson.read(json),
                        json.get("counted", Boolean.class),
                        Charset.forName(json.get("charset", String.class)),
                        json.get("codec", Codec.class),
                        json.get("indexed", Boolean.class)),
                Charset.forName(json.get("inputCharset", String.class)),
                json.get("compressesSpills", Boolean.class),
                json.has("rejects") ? URI.create(json.get("rejects", String.class)) : null,
                json.get("suffix", String.class),
                limit == null ? null : new Limit(limit.get("records", Long.class), limit.get("counts", Boolean.class)));
    }

    /** Runs a task's work with the task's resources, telling the engine meanwhile that the task is alive. */
    <T> T run(TaskContext task, Function<JobContext, T> work) {
        Resources given = task.resources();
        return JobContext.run(
                new Resources(
                        given.memoryBytes(),
                        given.threads(),
                        given.temporaryDirectories(),
                        compressesSpills,
                        given.encryptsSpills()),
                new Meter(progress -> task.advance(0)),
                work);
    }
}
