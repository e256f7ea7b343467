package org.totalsort.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Recognises errors of the operating system. The JDK gives only their text, which is in the user's language, so each
 * text is learned by causing that error.
 */
public final class SystemMessages {
    private SystemMessages() {}

    static boolean isBrokenPipe(IOException failure) {
        return says(failure, "Broken pipe", () -> {
            Pipe pipe = Pipe.open();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                pipe.source().close();
                sink.write(ByteBuffer.allocate(1));
            }
        });
    }

    public static boolean isDiskFull(IOException failure) {
        return Failures.reason(failure).contains("quota")
                || says(
                        failure,
                        "No space left on device",
                        () -> Files.write(Path.of("/dev/full"), new byte[1], StandardOpenOption.WRITE));
    }

    private static boolean says(IOException failure, String english, PendingFile.Step cause) {
        String message = String.valueOf(failure.getMessage());
        if (message.contains(english)) {
            return true;
        }
        try {
            cause.run();
            return false;
        } catch (IOException learned) {
            return learned.getMessage() != null && message.endsWith(learned.getMessage());
        }
    }
}
