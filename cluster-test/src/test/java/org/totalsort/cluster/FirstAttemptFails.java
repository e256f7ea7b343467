package org.totalsort.cluster;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/** HDFS, except that the first attempt of reducer 1 fails after it has written its part. */
public final class FirstAttemptFails extends DistributedFileSystem {
    static final Path MARK = new Path("/an-attempt-failed");

    @Override
    public FSDataOutputStream create(Path file) throws IOException {
        if (file.toString().endsWith("_r_000001_0/_report-1")) {
            super.create(MARK).close();
            throw new IOException("this attempt is meant to fail");
        }
        return super.create(file);
    }
}
