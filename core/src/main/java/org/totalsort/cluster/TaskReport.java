package org.totalsort.cluster;

import java.util.List;
import org.totalsort.parts.Json;
import org.totalsort.parts.LazyList;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartReport;
import org.totalsort.tabix.Stretch;

/**
 * What the task of one part tells the client.
 *
 * @param written its part
 * @param recordsSorted the records that it received
 * @param read the splits whose last block came to it
 * @param stretches where the features lie in a part that is to be indexed
 */
record TaskReport(PartReport written, long recordsSorted, long bytesSpilled, SplitsRead read, List<Stretch> stretches) {
    byte[] toBytes() {
        return ManifestFile.toJson(written.part())
                .put("longestRecord", written.longestRecord())
                .put("recordsSorted", recordsSorted)
                .put("bytesSpilled", bytesSpilled)
                .put("read", read.toJson())
                .put("stretches", LazyList.of(stretches.size(), index -> toJson(stretches.get(index))))
                .toBytes();
    }

    private static Json toJson(Stretch stretch) {
        return new Json()
                .put("contig", stretch.contig())
                .put(
                        "at",
                        List.of(
                                stretch.level(),
                                stretch.firstWindow(),
                                stretch.lastWindow(),
                                stretch.start(),
                                stretch.end(),
                                stretch.features()));
    }

    private static Stretch readStretch(Json json) {
        List<Long> at = json.getList("at", Long.class);
        return new Stretch(
                json.get("contig", String.class),
                at.get(0).intValue(),
                at.get(1).intValue(),
                at.get(2).intValue(),
                at.get(3),
                at.get(4),
                at.get(5));
    }

    static TaskReport parse(byte[] bytes) {
        Json json = Json.parse(bytes);
        return new TaskReport(
                new PartReport(ManifestFile.readPart(json), json.getInt("longestRecord")),
                json.get("recordsSorted", Long.class),
                json.get("bytesSpilled", Long.class),
                SplitsRead.of(json.get("read", Json.class)),
                json.getList("stretches", Json.class).stream()
                        .map(TaskReport::readStretch)
                        .toList());
    }
}
