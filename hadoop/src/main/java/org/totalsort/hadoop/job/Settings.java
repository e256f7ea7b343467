package org.totalsort.hadoop.job;

import java.io.File;
import java.net.URI;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.totalsort.model.SortException;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Failures;

/** Reads and sets Hadoop's configuration so that what a user has set always wins. */
public final class Settings {
    private Settings() {}

    /** Hadoop's configuration under a job's settings. Its store and its engine share it, and must not change it. */
    public static JobConf of(ClusterSettings settings) {
        return settings.shared(JobConf.class, Settings::load);
    }

    private static JobConf load(ClusterSettings settings) {
        try {
            JobConf conf = new JobConf();
            settings.values().forEach((name, value) -> {
                // A whole Configuration brings Hadoop's defaults along, which must not pass for the user's choices.
                if (!value.equals(conf.getRaw(name))) {
                    conf.set(name, value);
                }
            });
            if (!settings.arguments().isEmpty()) {
                ToolRunner.run(conf, new NoTool(), settings.arguments().toArray(new String[0]));
            }
            // Hadoop's own shutdown hook would close the file systems while ours still cleans up.
            suggest(conf, "fs.automatic.close", false);
            return conf;
        } catch (Exception e) {
            throw failure("cannot apply Hadoop's options", e);
        }
    }

    /** Hadoop applies its generic options only on the way to running a tool. */
    private static final class NoTool extends Configured implements Tool {
        @Override
        public int run(String[] arguments) {
            return 0;
        }
    }

    /** A failure of Hadoop's, in one line. */
    public static SortException failure(String what, Exception cause) {
        String reason = Objects.toString(cause.getMessage(), cause.toString())
                .lines()
                .findFirst()
                .orElse("");
        return Thread.currentThread().isInterrupted()
                ? Failures.cancelled()
                : new SortException(SortException.Kind.CLUSTER, what + ": " + reason, cause);
    }

    public static boolean isLocalRunner(Configuration conf) {
        return conf.get("mapreduce.framework.name", "local").equals("local");
    }

    /** Whether a value comes from anywhere but Hadoop's own defaults. */
    public static boolean isGiven(Configuration conf, String name) {
        String[] sources = conf.get(name) == null ? null : conf.getPropertySources(name);
        return sources != null && Arrays.stream(sources).noneMatch(source -> source.endsWith("-default.xml"));
    }

    public static void suggest(Configuration conf, String name, Object value) {
        if (!isGiven(conf, name)) {
            conf.set(name, value.toString());
        }
    }

    /** The value of the first of these names that is given, or {@code absent}. */
    public static long number(Configuration conf, long absent, String... names) {
        for (String name : names) {
            if (isGiven(conf, name)) {
                try {
                    return conf.getLong(name, absent);
                } catch (NumberFormatException e) {
                    throw new SortException(
                            SortException.Kind.OPTIONS, name + " takes a number, not '" + conf.get(name) + "'", e);
                }
            }
        }
        return absent;
    }

    /** Adds to one of the lists of local files that Hadoop uploads with a job and removes after it. */
    public static void upload(Configuration conf, String list, URI file) {
        Set<String> files = new LinkedHashSet<>(conf.getStringCollection(list));
        files.add(file.toString());
        conf.setStrings(list, files.toArray(new String[0]));
    }

    /** The jars that hold these classes. */
    public static List<URI> jarsOf(Class<?>... classes) {
        return Arrays.stream(classes)
                .map(JobConf::findContainingJar)
                .filter(Objects::nonNull)
                .map(jar -> new File(jar).toURI())
                .distinct()
                .toList();
    }
}
