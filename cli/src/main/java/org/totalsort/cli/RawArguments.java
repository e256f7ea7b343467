package org.totalsort.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.totalsort.model.RawText;

/** Recovers arguments that the JVM could not decode, such as file names in another encoding than the locale's. */
final class RawArguments {
    private RawArguments() {}

    static List<String> of(String[] decoded) {
        List<String> arguments = List.of(decoded);
        if (String.join("", arguments).indexOf('\ufffd') < 0) {
            return arguments;
        }
        try {
            String[] all = RawText.decode(Files.readAllBytes(Path.of("/proc/self/cmdline")))
                    .split("\0", -1);
            return List.of(all).subList(all.length - 1 - decoded.length, all.length - 1);
        } catch (IOException notLinux) {
            return arguments;
        }
    }
}
