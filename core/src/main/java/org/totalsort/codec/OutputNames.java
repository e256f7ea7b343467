package org.totalsort.codec;

import org.jspecify.annotations.Nullable;
import org.totalsort.model.Codec;
import org.totalsort.model.SortException;

/** What an output's name says of its content, which the content must then live up to. */
public final class OutputNames {
    private OutputNames() {}

    /** The codec to write under a name. Refuses a name that says otherwise than {@code asked}, or what is not written. */
    public static Codec codecFor(String name, @Nullable Codec asked) {
        Container.refuseAsOutput(name);
        Codec named = Codec.ofFileName(name);
        String suffix = name.endsWith(".Z") ? ".Z" : Compression.suffixOf(name);
        if (!suffix.equals(named.suffix())) {
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "totalsort reads " + suffix + " files but does not write them; end " + name
                            + " in .gz, .zst, .bz2 or .xz");
        }
        if (asked != null && named != Codec.NONE && alike(asked) != alike(named)) {
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    asked == Codec.NONE
                            ? "the output is not compressed, which contradicts the suffix " + suffix + " of " + name
                            : "--compress contradicts the suffix " + suffix + " of the output");
        }
        return asked == null ? named : asked;
    }

    private static Codec alike(Codec codec) {
        return codec == Codec.BGZIP ? Codec.GZIP : codec;
    }
}
