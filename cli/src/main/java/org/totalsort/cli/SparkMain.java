package org.totalsort.cli;

import org.totalsort.Engine;

/** The entry point of {@code spark-submit}, under which the engine is Spark unless another is named. */
public final class SparkMain {
    private SparkMain() {}

    /** Runs one command. It ends the JVM only after a failure, since some platforms take any exit for one. */
    public static void main(String[] arguments) {
        int status = Main.runAsProcess(arguments, Engine.SPARK);
        if (status != Main.DONE && status != Main.ENDING) {
            System.exit(status);
        }
    }
}
