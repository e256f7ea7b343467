package org.totalsort.cluster;

import org.totalsort.parts.Json;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartReport;

/**
 * What the task of one part tells the client.
 *
 * @param written its part
 * @param recordsSorted the records that it received
 * @param read the splits whose last block came to it
 */
record TaskReport(PartReport written, long recordsSorted, long bytesSpilled, SplitsRead read) {
    byte[] toBytes() {
        return ManifestFile.toJson(written.part())
                .put("longestRecord", written.longestRecord())
                .put("recordsSorted", recordsSorted)
                .put("bytesSpilled", bytesSpilled)
                .put("read", read.toJson())
                .toBytes();
    }

    static TaskReport parse(byte[] bytes) {
        Json json = Json.parse(bytes);
        return new TaskReport(
                new PartReport(ManifestFile.readPart(json), json.getInt("longestRecord")),
                json.get("recordsSorted", Long.class),
                json.get("bytesSpilled", Long.class),
                SplitsRead.of(json.get("read", Json.class)));
    }
}
