package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.totalsort.Engine;
import org.totalsort.model.Printable;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;

/** The entry point: picks the command, and turns every failure into one line and an exit status. */
public final class Main {
    static final int DONE = 0;
    static final int NEGATIVE = 1;
    static final int FAILED = 2;

    /** What a shell reports for a process that SIGPIPE ended, as it does GNU sort. */
    static final int READER_LEFT = 141;

    static final int ENDING = -1;

    private static final long CLEAN_UP_SECONDS = 10;

    private Main() {}

    /** Runs one command and ends the JVM. */
    public static void main(String[] arguments) {
        runAndExit(arguments, null);
    }

    static void runAndExit(String[] arguments, @Nullable Engine defaultEngine) {
        int status = runAsProcess(arguments, defaultEngine);
        // To log itself, System.exit opens every jar on the class path, which takes a third of a small job's time.
        if (status != ENDING && (status != DONE || isJvmKeptAlive())) {
            System.exit(status);
        }
    }

    private static boolean isJvmKeptAlive() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()));
    }

    /** Returns the exit status, or {@link #ENDING} if a signal is ending the JVM already. */
    static int runAsProcess(String[] arguments, @Nullable Engine defaultEngine) {
        Console console = new Console(
                new FileInputStream(FileDescriptor.in).getChannel(),
                Channels.newOutputStream(new FileOutputStream(FileDescriptor.out).getChannel()),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("totalsort.terminal"),
                defaultEngine);
        // Hadoop's logging may be configured to print there, in the middle of the records.
        System.setOut(System.err);
        CountDownLatch ended = new CountDownLatch(1);
        Thread hook = cancelOnSignal(Thread.currentThread(), ended);
        Runtime.getRuntime().addShutdownHook(hook);
        int status = run(RawArguments.of(arguments), console);
        ended.countDown();
        return hook.getState() == Thread.State.NEW ? status : ENDING;
    }

    /** On INT or TERM the JVM waits for this hook, which waits for the job to clean up. */
    private static Thread cancelOnSignal(Thread job, CountDownLatch ended) {
        return new Thread(() -> {
            try {
                if (ended.getCount() > 0) {
                    job.interrupt();
                    ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    static int run(List<String> words, Console console) {
        try {
            return dispatch(words, console);
        } catch (SortException e) {
            if (e.kind() != SortException.Kind.OUTPUT_CLOSED && e.kind() != SortException.Kind.CANCELLED) {
                console.complain(String.valueOf(e.getMessage()));
            }
            return e.kind() == SortException.Kind.OUTPUT_CLOSED ? READER_LEFT : FAILED;
        } catch (OutOfMemoryError e) {
            console.complain(String.valueOf(Failures.outOfMemory(e).getMessage()));
            return FAILED;
        } catch (RuntimeException | Error e) {
            StackTraceElement[] trace = e.getStackTrace();
            console.complain(Printable.of("unexpected " + e + (trace.length > 0 ? " in " + trace[0] : "")));
            return FAILED;
        }
    }

    private static int dispatch(List<String> words, Console console) {
        String first = words.isEmpty() ? "" : words.get(0);
        if (first.equals("help") && words.size() == 2) {
            return dispatch(List.of(words.get(1), "--help"), console);
        }
        if (Set.of("--help", "-h", "help", "--version").contains(first)) {
            console.print(first.equals("--version") ? Help.version() : Help.overview());
            return DONE;
        }
        int place = Arguments.firstOperand(words);
        for (Command command : Command.values()) {
            if (place < words.size() && command.word().equals(words.get(place))) {
                List<String> rest = new ArrayList<>(words);
                rest.remove(place);
                Arguments arguments = new Arguments(rest, command.flags());
                if (!arguments.has(Flag.HELP) && !arguments.has(Flag.VERSION)) {
                    return command.run(arguments, console);
                }
                console.print(arguments.has(Flag.HELP) ? Help.of(command) : Help.version());
                return DONE;
            }
        }
        throw usage((first.isEmpty() ? "name a command" : "unknown command '" + first + "'")
                + "; the commands are sort, sample, verify, lookup, inspect, gen and terasort; see --help");
    }

    static SortException usage(String message) {
        return new SortException(SortException.Kind.OPTIONS, message);
    }
}
