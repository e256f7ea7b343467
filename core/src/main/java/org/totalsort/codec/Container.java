package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Locale;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.SortException;

/** Files whose records are not text, and which sorting as lines would destroy. */
public enum Container {
    PARQUET("a Parquet file", "export it as CSV or JSON Lines", "PAR1|PARE", ".parquet"),
    ORC("an ORC file", "export it as CSV or JSON Lines", "ORC", ".orc"),
    AVRO("an Avro file", "export it as JSON Lines", "Obj\1", ".avro"),
    ARROW("an Arrow file", "export it as CSV or JSON Lines", "ARROW1|FEA1", ".arrow|.feather"),
    SQLITE("an SQLite database", "export it as CSV", "SQLite format 3", ".sqlite"),
    HDF5("an HDF5 file", "export it as CSV", "\u0089HDF", ".hdf5"),
    WORKBOOK("an Excel or other workbook", "save it as CSV", "\u00d0\u00cf\u0011\u00e0", ".xlsx|.xls|.ods"),
    SEQUENCE_FILE("a SequenceFile", "give --format sequence", "SEQ\4|SEQ\5|SEQ\6", ""),
    RC_FILE("an RCFile", "export it as CSV", "RCF\1", ""),
    BAM("a BAM or CRAM file", "turn it into SAM, or use samtools sort", "BAM\1|CRAM\2|CRAM\3", ".bam|.cram"),
    BCF("a BCF file", "turn it into VCF", "BCF\2|BCF\4", ".bcf"),
    GENOME_INDEX("a genome index", "leave it out", "TBI\1|CSI\1|BAI\1", ".tbi|.csi"),
    TAR("a tar archive", "unpack it", "", ".tar|.tgz|.tbz2|.txz"),
    SEVEN_ZIP("a 7z archive", "unpack it", "7z\u00bc\u00af", ".7z"),
    RAR("a RAR archive", "unpack it", "Rar!\u001a\7", ".rar"),
    LZO("compressed with LZO", "decompress it with lzop", "\u0089LZO", ".lzo|.lzo_deflate"),
    LZMA("compressed with lzip or lzma", "decompress it", "LZIP\1|]\0\0\u0080\0", ".lz|.lzma"),
    LEGACY_LZ4("compressed with LZ4's legacy format", "decompress it", "\2!L\u0018", ""),
    BROTLI("compressed with Brotli", "decompress it", "", ".br"),
    SNAPPY_JAVA("compressed with snappy-java", "decompress it", "\u0082SNAPPY", ""),
    UTF_32("text in UTF-32", "save it as UTF-8", "\u00ff\u00fe\0\0|\0\0\u00fe\u00ff", "");

    private static final int TAR_SIGNATURE_AT = 257;

    private final String description;
    private final String advice;
    private final String signatures;
    private final String suffixes;

    /** Signatures, in which a character is a byte, and suffixes are set apart by bars. */
    Container(String description, String advice, String signatures, String suffixes) {
        this.description = description;
        this.advice = advice;
        this.signatures = signatures;
        this.suffixes = suffixes;
    }

    /** Refuses to write text under a name that promises a container. */
    public static void refuseAsOutput(String name) {
        for (Container container : values()) {
            if (container.names(name)) {
                throw new SortException(
                        SortException.Kind.OPTIONS,
                        "the name " + name + " says that the output is " + container.description
                                + ", which totalsort does not write; choose another name");
            }
        }
    }

    /** Text may start with PAR1 or ORC too, so a signature counts only with the suffix or with bytes that text lacks. */
    static void refuseAsInput(String name, Buffer head, boolean nulIsText) {
        String text = new String(head.array(), 0, head.length(), ISO_8859_1);
        boolean binary = text.indexOf(0) >= 0 && (!nulIsText || text.chars().anyMatch(Container::isControl));
        for (Container container : values()) {
            if (container.isSeenIn(text, binary, container.names(name))) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        name + " is " + container.description + ", whose records totalsort cannot read as text; "
                                + container.advice + ", or give --format lines to sort its bytes");
            }
        }
    }

    private boolean isSeenIn(String head, boolean binary, boolean named) {
        return switch (this) {
            // Old tar archives, Brotli and Hadoop's raw LZO have no signature.
            case TAR ->
                binary
                        && (named
                                || head.startsWith("ustar\0", TAR_SIGNATURE_AT)
                                || head.startsWith("ustar  \0", TAR_SIGNATURE_AT));
            case BROTLI -> named && head.chars().anyMatch(Container::isControl);
            case LZO -> binary && (named || head.startsWith(signatures));
            default ->
                (binary || named) && Arrays.stream(signatures.split("\\|", -1)).anyMatch(head::startsWith);
        };
    }

    private static boolean isControl(int value) {
        return value > 0 && value < ' ' && !Character.isWhitespace(value);
    }

    private boolean names(String name) {
        String plain = Compression.withoutSuffix(name).toLowerCase(Locale.ROOT);
        int dot = plain.lastIndexOf('.');
        return dot >= 0 && ("|" + suffixes + "|").contains("|" + plain.substring(dot) + "|");
    }
}
