package org.totalsort.hadoop.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.model.Codec;
import org.totalsort.model.RawText;
import org.totalsort.output.OutputEncoding;
import org.totalsort.parts.Json;
import org.totalsort.parts.OrderJson;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.runtime.Resources;
import org.totalsort.runtime.TempSpace;

/**
 * What every task of a job needs to know.
 *
 * @param shape the records and their output
 * @param bare whether the parts will be joined, and so have neither header nor trailer
 * @param resources what one task may use
 * @param partBytes about how much each reducer receives
 * @param positions if keys are spread, where in the input each split point was drawn; otherwise null
 */
record TaskSpec(
        OutputEncoding shape,
        boolean bare,
        Resources resources,
        long partBytes,
        @Nullable List<Long> positions) {
    private static final String SETTING = "totalsort.task";

    Schema schema() {
        return shape.schema();
    }

    ReadLimits readLimits() {
        return new ReadLimits(
                new TempSpace(resources.directories(), false, resources.encryptsSpills()), Long.MAX_VALUE);
    }

    void writeTo(Configuration conf) {
        Json json = new Json()
                .put("order", OrderJson.write(schema().order()))
                .put("header", RawText.decode(schema().header()))
                .put("crlf", schema().endsRowsInCrLf())
                .put("counted", shape.counted())
                .put("charset", shape.charset().name())
                .put("codec", shape.codec())
                .put("bare", bare)
                .put("memory", resources.memoryBytes())
                .put("threads", resources.threads())
                .put(
                        "temporary",
                        resources.temporaryDirectories().stream()
                                .map(path -> path.toUri().toString())
                                .toList())
                .put("compressesSpills", resources.compressesSpills())
                .put("partBytes", partBytes)
                .put("positions", positions);
        // Hadoop would expand any ${...} in a column's name.
        conf.set(SETTING, Base64.getEncoder().encodeToString(json.toString().getBytes(UTF_8)));
    }

    static TaskSpec readFrom(Configuration conf) {
        Json json = Json.parse(Base64.getDecoder().decode(conf.get(SETTING)));
        Schema schema = Schema.of(
                        OrderJson.read(json.get("order", Json.class)), RawText.encode(json.get("header", String.class)))
                .endingRowsInCrLf(json.get("crlf", Boolean.class));
        List<java.nio.file.Path> temporary = json.getList("temporary", String.class).stream()
                .map(uri -> java.nio.file.Path.of(URI.create(uri)))
                .toList();
        return new TaskSpec(
                new OutputEncoding(
                        schema,
                        json.get("counted", Boolean.class),
                        Charset.forName(json.get("charset", String.class)),
                        json.get("codec", Codec.class)),
                json.get("bare", Boolean.class),
                new Resources(
                        json.get("memory", Long.class),
                        json.getInt("threads"),
                        temporary.isEmpty() ? containerDisks() : temporary,
                        json.get("compressesSpills", Boolean.class),
                        CryptoUtils.isEncryptedSpillEnabled(conf)),
                json.get("partBytes", Long.class),
                json.has("positions") ? json.getList("positions", Long.class) : null);
    }

    /** YARN names a directory on each of the node's disks, and removes them after the job. */
    private static List<java.nio.file.Path> containerDisks() {
        return Pattern.compile(",")
                .splitAsStream(Objects.toString(System.getenv("LOCAL_DIRS"), ""))
                .filter(name -> !name.isEmpty())
                .map(java.nio.file.Path::of)
                .toList();
    }

    /** Runs a task's work, telling Hadoop meanwhile that the task is alive. */
    <T> T work(Progressable task, Function<JobContext, T> work) {
        return JobContext.run(resources, new Meter(progress -> task.progress()), work);
    }
}
