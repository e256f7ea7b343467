package org.totalsort.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs bash commands and times them as whole processes.
 *
 * @param scratch where temporary files go
 * @param variables what the commands may refer to
 */
record Shell(Path scratch, Map<String, String> variables) {
    /** A command that prints this and a number of seconds is timed by its own clock. */
    static final String OWN_TIME = "seconds: ";

    /**
     * One timed run.
     *
     * @param seconds its wall time
     * @param megabytes the peak resident memory of its largest process
     */
    record Timing(double seconds, long megabytes) {}

    Shell with(String name, Object value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value.toString());
        return new Shell(scratch, more);
    }

    /** Returns what the command printed. */
    String run(String command) throws IOException, InterruptedException {
        return run(List.of("bash", "-o", "pipefail", "-c", command));
    }

    /** Waits first until earlier output is on disk, so that no run pays for another's. */
    Timing time(String command) throws IOException, InterruptedException {
        Path memory = scratch.resolve("memory");
        run("sync");
        long start = System.nanoTime();
        String printed = run(
                List.of("/usr/bin/time", "-f", "%M", "-o", memory.toString(), "bash", "-o", "pipefail", "-c", command));
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Timing(
                printed.startsWith(OWN_TIME) ? Double.parseDouble(printed.substring(OWN_TIME.length())) : seconds,
                Long.parseLong(Files.readString(memory).strip()) * 1024 / 1_000_000);
    }

    private String run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(variables);
        builder.environment().putAll(Map.of("LC_ALL", "C", "SCRATCH", scratch.toString()));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("exit " + process.exitValue() + " from: " + command.get(command.size() - 1));
        }
        return output.strip();
    }

    static Timing median(List<Timing> timings) {
        return timings.stream()
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList()
                .get((timings.size() - 1) / 2);
    }
}
