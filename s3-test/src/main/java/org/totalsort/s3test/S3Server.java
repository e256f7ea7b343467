package org.totalsort.s3test;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** S3Proxy in a JVM of its own, with one bucket named {@code data}, and a shell in which everything points at it. */
final class S3Server implements Closeable {
    static final String KEY = "dummy-key";
    static final String SECRET = "dummy-secret";

    /** {@code s3 PATH [CURL OPTION]...} speaks to the bucket directly, and {@code via} through the proxy. */
    private static final String FUNCTIONS = """
      signed() { curl -fsS --aws-sigv4 aws:amz:us-east-1:s3 -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" -H x-amz-content-sha256:UNSIGNED-PAYLOAD "$@"; }
      s3() { signed "$DIRECT/data$1" "${@:2}"; }
      via() { signed "$AWS_ENDPOINT_URL/data$1" "${@:2}"; }
      """;

    private final Path directory;
    private final Path bin;
    private final int port;
    private final Process server;
    private final FaultProxy proxy;

    /** @param bin where the {@code totalsort} command is */
    S3Server(Path directory, Path bin, String classpath) throws IOException, InterruptedException {
        this.directory = directory;
        this.bin = bin;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path settings = Files.write(
                directory.resolve("s3proxy.properties"),
                List.of(
                        "s3proxy.endpoint=http://127.0.0.1:" + port,
                        "s3proxy.authorization=aws-v2-or-v4",
                        "s3proxy.identity=" + KEY,
                        "s3proxy.credential=" + SECRET,
                        "jclouds.provider=filesystem-nio2",
                        "jclouds.identity=unused",
                        "jclouds.credential=unused",
                        "jclouds.filesystem.basedir=" + Files.createDirectories(directory.resolve("store"))));
        Path quiet = Files.writeString(
                directory.resolve("logback.xml"), "<configuration><root level='OFF'/></configuration>");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        server = new ProcessBuilder(
                        java,
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=" + compilerLevel(),
                        "-Dlogback.configurationFile=" + quiet,
                        "-cp",
                        classpath,
                        "org.gaul.s3proxy.Main",
                        "--properties",
                        settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("s3proxy.log").toFile())
                .start();
        proxy = new FaultProxy(port);
        try {
            run("s3 '' -X PUT --retry 10 --retry-delay 1 --retry-connrefused");
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** This JVM's own: a test is over before the optimising compiler repays its time, and a benchmark is not. */
    private static String compilerLevel() {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("TieredStopAtLevel")
                .getValue();
    }

    FaultProxy proxy() {
        return proxy;
    }

    /** Runs a script that must succeed, and returns what it printed. */
    String run(String script) throws IOException, InterruptedException {
        Path err = Files.createTempFile(directory, "err", "");
        ProcessBuilder builder = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", FUNCTIONS + script)
                .directory(directory.toFile())
                .redirectError(err.toFile());
        Map<String, String> environment = builder.environment();
        environment
                .keySet()
                .removeIf(name ->
                        name.startsWith("AWS_") || name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        environment.putAll(Map.of(
                "AWS_ENDPOINT_URL",
                "http://127.0.0.1:" + proxy.port(),
                "AWS_ACCESS_KEY_ID",
                KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET,
                "AWS_REGION",
                "us-east-1",
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "DIRECT",
                "http://127.0.0.1:" + port,
                "LC_ALL",
                "C",
                "PATH",
                bin + ":" + System.getenv("PATH")));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(
                    "exit " + process.exitValue() + " from " + script + ": " + out + Files.readString(err));
        }
        return out;
    }

    @Override
    public void close() throws IOException {
        server.destroyForcibly().onExit().join();
        proxy.close();
    }
}
