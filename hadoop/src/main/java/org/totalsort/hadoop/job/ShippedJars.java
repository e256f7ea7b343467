package org.totalsort.hadoop.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.Job;
import org.totalsort.SortJob;

/** Gives a job on a cluster the classes that its tasks need. */
public final class ShippedJars {
    /** The file names of the core's libraries, which its build writes. */
    private static final String LIBRARIES = "META-INF/totalsort-libraries";

    private ShippedJars() {}

    /** The job jar hides its libraries under other names. Separate jars need a class loader to keep them from Hadoop's. */
    public static void addTo(Job job) throws IOException {
        List<URI> own = Settings.jarsOf(ShippedJars.class, SortJob.class);
        if (own.size() == 1) {
            job.setJarByClass(ShippedJars.class);
            return;
        }
        Stream.concat(own.stream(), libraries().stream())
                .forEach(jar -> Settings.upload(job.getConfiguration(), "tmpjars", jar));
        Settings.suggest(job.getConfiguration(), "mapreduce.job.classloader", true);
    }

    /** The program's own copy of each library, in our version if it has that and otherwise in any. */
    static List<URI> libraries() throws IOException {
        ClassLoader loader = SortJob.class.getClassLoader();
        Map<String, URI> jars = new LinkedHashMap<>();
        for (URL manifest : Collections.list(loader.getResources(JarFile.MANIFEST_NAME))) {
            if (manifest.openConnection() instanceof JarURLConnection jar) {
                URI file = URI.create(jar.getJarFileURL().toString());
                String name = file.getPath().substring(file.getPath().lastIndexOf('/') + 1);
                jars.putIfAbsent(name, file);
                jars.putIfAbsent(withoutVersion(name), file);
            }
        }
        try (InputStream names = requireNonNull(loader.getResourceAsStream(LIBRARIES), LIBRARIES)) {
            return Pattern.compile("[\\w.-]+\\.jar")
                    .matcher(new String(names.readAllBytes(), UTF_8))
                    .results()
                    .map(name -> jars.getOrDefault(name.group(), jars.get(withoutVersion(name.group()))))
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    private static String withoutVersion(String jar) {
        return jar.replaceFirst("-\\d.*", "");
    }
}
