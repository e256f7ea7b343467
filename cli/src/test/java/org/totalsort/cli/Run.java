package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * The result of one command. Each character of the output stands for one byte.
 *
 * @param status the exit status
 * @param out standard output
 * @param err standard error
 */
record Run(int status, String out, String err) {
    /** The unpacked package, which exists when the integration tests run. */
    static final Path PACKAGE = Path.of(System.getProperty("package", "")).toAbsolutePath();

    /** Skips a test that this machine cannot run, except under CI, where it fails. */
    static void require(boolean available, String what) {
        assumeTrue(available || Boolean.parseBoolean(System.getenv("CI")), what);
        assertThat(available).as(what).isTrue();
    }

    static Run inThisJvm(List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                Channels.newChannel(InputStream.nullInputStream()),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                null);
        return new Run(Main.run(words, console), out.toString(ISO_8859_1), err.toString(UTF_8));
    }

    /** Runs a process in the C locale, with the package's {@code totalsort} on its path. */
    static Run process(List<String> command, Path directory) throws IOException, InterruptedException {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectInput(new File("/dev/null"));
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PATH", PACKAGE.resolve("bin") + ":" + System.getenv("PATH"));
        Process process = builder.start();
        FutureTask<byte[]> err = new FutureTask<>(process.getErrorStream()::readAllBytes);
        new Thread(err).start();
        String out = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        try {
            return new Run(process.waitFor(), out, new String(err.get(), ISO_8859_1));
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    /** A script that hangs, such as on a pipe that a failed sort never opened, ends with status 124. */
    static Run bash(String script, Path directory) throws IOException, InterruptedException {
        return process(List.of("timeout", "180", "bash", "-o", "pipefail", "-c", script), directory);
    }
}
