package org.totalsort.cluster;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.util.Progressable;

/** HDFS, except that the first attempt of reducer 1 fails after it has written its part. */
public final class FirstAttemptFails extends DistributedFileSystem {
    static final Path MARK = new Path("/an-attempt-failed");

    @Override
    public FSDataOutputStream create(
            Path file,
            FsPermission permission,
            boolean overwrite,
            int bufferBytes,
            short replication,
            long blockBytes,
            Progressable progress)
            throws IOException {
        if (file.toString().matches(".*_r_000001_0/.*report-1")) {
            create(MARK).close();
            throw new IOException("this attempt is meant to fail");
        }
        return super.create(file, permission, overwrite, bufferBytes, replication, blockBytes, progress);
    }
}
