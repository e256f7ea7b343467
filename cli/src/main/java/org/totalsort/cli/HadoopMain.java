package org.totalsort.cli;

import org.totalsort.Engine;

/** The entry point of {@code hadoop jar}, under which the engine is Hadoop unless another is named. */
public final class HadoopMain {
    private HadoopMain() {}

    /** Runs one command and ends the JVM. */
    public static void main(String[] arguments) {
        Main.runAndExit(arguments, Engine.HADOOP);
    }
}
