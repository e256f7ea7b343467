package org.totalsort.hadoop.task;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.totalsort.spi.Split;

/** A split that the client has planned. Hadoop reorders splits by size, so each carries its place in the list. */
public final class PlannedSplit extends InputSplit implements Writable {
    private final BytesWritable serialized = new BytesWritable();
    private int index;
    private long length;
    private String[] hosts = new String[0];

    PlannedSplit() {}

    PlannedSplit(int index, Split split) throws IOException {
        this.index = index;
        length = split.bytes();
        hosts = split.hosts().toArray(new String[0]);
        serialized.set(new BytesWritable(Serialized.toBytes(split)));
    }

    public int index() {
        return index;
    }

    Split split() throws IOException {
        return Serialized.read(new ByteArrayInputStream(serialized.getBytes(), 0, serialized.getLength()), Split.class);
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public String[] getLocations() {
        return hosts.clone();
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(index);
        out.writeLong(length);
        WritableUtils.writeStringArray(out, hosts);
        serialized.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        index = in.readInt();
        length = in.readLong();
        hosts = WritableUtils.readStringArray(in);
        serialized.readFields(in);
    }
}
