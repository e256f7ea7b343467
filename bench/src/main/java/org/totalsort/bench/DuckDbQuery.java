package org.totalsort.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Runs statements in the DuckDB that is on the class path, and prints how long they took, without the JVM's start. */
public final class DuckDbQuery {
    private DuckDbQuery() {}

    /** Takes the statements as one argument. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement statement = connection.createStatement()) {
            long start = System.nanoTime();
            statement.execute(arguments[0]);
            System.out.println(Shell.OWN_TIME + (System.nanoTime() - start) / 1e9);
        }
    }
}
