package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the one file in a zip archive, and refuses an archive of several. */
final class ZipEntryInput extends Members {
    private final ZipArchiveInputStream archive;
    private final CRC32 crc = new CRC32();
    private @Nullable ZipArchiveEntry entry;

    private final Tail tail = new Tail();
    private final InputStream watched;

    ZipEntryInput(InputStream file) {
        super(file);
        watched = new TeeInputStream(file, tail);
        archive = new ZipArchiveInputStream(watched, "UTF-8", true, true);
    }

    /** The last bytes that were read. The library takes an archive that is cut between two entries for a whole one. */
    private static final class Tail extends ByteArrayOutputStream {
        /** The closing record, with the longest comment, and what the library reads ahead. */
        private static final int KEPT_BYTES = 128 << 10;

        private long size;

        /** The size without any zeros at the end. */
        private long unpaddedSize;

        @Override
        public synchronized void write(byte[] bytes, int from, int length) {
            for (int at = length - 1; at >= 0; at--) {
                if (bytes[from + at] != 0) {
                    unpaddedSize = size + at + 1;
                    break;
                }
            }
            size += length;
            if (count > 4 * KEPT_BYTES) {
                System.arraycopy(buf, count - KEPT_BYTES, buf, 0, KEPT_BYTES);
                count = KEPT_BYTES;
            }
            super.write(bytes, from, length);
        }

        boolean hasClosingRecord() {
            return toString(ISO_8859_1).contains("PK\5\6");
        }
    }

    @Override
    @Nullable
    InputStream nextMember() throws IOException {
        ZipArchiveEntry next = archive.getNextEntry();
        // Only now has the library read a checksum that follows its data.
        if (entry != null && entry.getCrc() != crc.getValue()) {
            throw new IOException("it is damaged: the checksum of " + entry.getName() + " is wrong");
        }
        while (next != null && isNoData(next)) {
            next = archive.getNextEntry();
        }
        if (next == null) {
            requireEnd();
            return null;
        }
        if (next.getName().matches("\\[Content_Types]\\.xml|mimetype|(_rels|xl|docProps)/.*")) {
            throw new IOException("it is an xlsx or other office file; save it as CSV");
        }
        if (entry != null) {
            throw new IOException("it is a zip of several files, " + entry.getName() + " and " + next.getName()
                    + " among them; unpack it, and name those to sort");
        }
        entry = next;
        return new CheckedInputStream(CloseShieldInputStream.wrap(archive), crc);
    }

    private void requireEnd() throws IOException {
        if (!tail.hasClosingRecord()) {
            throw new EOFException();
        }
        watched.transferTo(OutputStream.nullOutputStream());
        if (tail.unpaddedSize > archive.getBytesRead()) {
            throw new IOException("more follows the end of the zip archive; name each archive as a file of its own");
        }
    }

    /** macOS adds files of its own to an archive. */
    private static boolean isNoData(ZipArchiveEntry entry) {
        return entry.isDirectory() || entry.getName().matches("__MACOSX/.*|(.*/)?\\.DS_Store");
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
