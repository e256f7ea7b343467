package org.totalsort.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.totalsort.hadoop.task.TaskFiles;

/**
 * Lets Spark commit a part and its report with the platform's committer. The one "record" of a task is a function that writes
 * the part, so the sort runs on the task's own thread.
 */
public final class PartFiles extends FileOutputFormat<String, PartFiles.Content> {
    private final TaskFiles files = new TaskFiles();

    /** Writes a part and returns its report. */
    interface Content {
        byte[] writeTo(OutputStream part);
    }

    @Override
    public void checkOutputSpecs(JobContext job) throws IOException {
        files.checkOutputSpecs(job);
    }

    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
        return files.getOutputCommitter(context);
    }

    @Override
    public RecordWriter<String, Content> getRecordWriter(TaskAttemptContext context) throws IOException {
        RecordWriter<String, ByteBuffer> writer = files.getRecordWriter(context);
        return new RecordWriter<>() {
            @Override
            public void write(String name, Content content) throws IOException, InterruptedException {
                byte[] report = content.writeTo(TaskFiles.open(name, writer::write));
                writer.write(
                        TaskFiles.reportFile(
                                context.getTaskAttemptID().getTaskID().getId()),
                        ByteBuffer.wrap(report));
            }

            @Override
            public void close(TaskAttemptContext ending) throws IOException, InterruptedException {
                writer.close(ending);
            }
        };
    }
}
