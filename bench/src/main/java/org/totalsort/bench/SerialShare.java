package org.totalsort.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.totalsort.SortJob;

/**
 * Measures how much of a sort's processor time is spent where only one thread can be. It looks at the job's threads about
 * a thousand times a second. A running thread is serial if it is the caller's, holds a lock, or writes the one output file.
 */
public final class SerialShare {
    private static final int CORES = 16;

    private SerialShare() {}

    /** Takes the input, the output and the number of parts, or 0 for a file. */
    public static void main(String[] arguments) throws InterruptedException {
        double startSeconds = ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
        int parts = Integer.parseInt(arguments[2]);
        SortJob.Builder job = SortJob.builder().input(Path.of(arguments[0])).output(Path.of(arguments[1]));
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Thread caller = new Thread((parts > 0 ? job.parts(parts) : job).build()::run, "caller");
        long callerNanos = 0;
        long running = 0;
        long serial = 0;
        caller.start();
        while (caller.isAlive()) {
            callerNanos = Math.max(callerNanos, threads.getThreadCpuTime(caller.threadId()));
            for (ThreadInfo thread : threads.dumpAllThreads(true, false)) {
                if (thread.getThreadName().startsWith("totalsort-worker")
                        && thread.getThreadState() == Thread.State.RUNNABLE) {
                    running++;
                    serial += isSerial(thread, parts) ? 1 : 0;
                }
            }
            Thread.sleep(1);
        }
        com.sun.management.OperatingSystemMXBean system =
                ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class);
        double allSeconds = (system.getProcessCpuTime() - threads.getCurrentThreadCpuTime()) / 1e9;
        double callerShare = (startSeconds + callerNanos / 1e9) / allSeconds;
        double lockedShare = (1 - callerShare) * serial / running;
        double share = callerShare + lockedShare;
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s | %.1f%% | %.1f%% | %.1f%% | %.1fx |%n",
                parts > 0 ? parts + " parts" : "One file",
                allSeconds,
                100 * callerShare,
                100 * lockedShare,
                100 * share,
                1 / (share + (1 - share) / CORES));
    }

    private static boolean isSerial(ThreadInfo thread, int parts) {
        boolean locks = Arrays.stream(thread.getLockedMonitors())
                .anyMatch(lock -> lock.getLockedStackFrame() != null && isOurs(lock.getLockedStackFrame()));
        return locks
                || Arrays.stream(thread.getStackTrace())
                        .filter(SerialShare::isOurs)
                        .map(StackTraceElement::getMethodName)
                        .anyMatch(method -> method.equals("claim") || (parts == 0 && method.equals("publish")));
    }

    private static boolean isOurs(StackTraceElement frame) {
        return frame.getClassName().startsWith("org.totalsort.");
    }
}
