package org.totalsort.model;

import java.util.Locale;

/** A compression format. An output file takes its own from its suffix. */
public enum Codec {
    /** No compression. */
    NONE(""),
    /** gzip, written as block gzip. */
    GZIP(".gz"),
    /** The same block gzip, under the suffix that some genome tools expect. */
    BGZIP(".bgz"),
    /** Zstandard. */
    ZSTD(".zst"),
    /** bzip2. */
    BZIP2(".bz2"),
    /** xz. */
    XZ(".xz");

    private final String suffix;

    Codec(String suffix) {
        this.suffix = suffix;
    }

    /** Returns the suffix of this codec's files, with its dot. */
    public String suffix() {
        return suffix;
    }

    /** Returns the codec that a file name's suffix stands for, in either letter case. */
    public static Codec ofFileName(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (Codec codec : values()) {
            if (codec != NONE && lower.endsWith(codec.suffix)) {
                return codec;
            }
        }
        return NONE;
    }
}
