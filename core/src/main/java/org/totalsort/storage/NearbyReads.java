package org.totalsort.storage;

/** Fetches the surroundings of a short read too, since a probe reads a little before its position and then on from it. */
final class NearbyReads implements PositionalReader.Access {
    private final PositionalReader stored;
    private final long size;
    private final int bytesBefore;
    private final int bytesAfter;
    private byte[] kept = new byte[0];
    private long keptFrom;
    private long keptTo;

    NearbyReads(PositionalReader stored, long size, int bytesBefore, int bytesAfter) {
        this.stored = stored;
        this.size = size;
        this.bytesBefore = bytesBefore;
        this.bytesAfter = bytesAfter;
    }

    @Override
    public int read(long position, byte[] target, int at, int length) {
        int count = (int) Math.min(length, size - position);
        if (count >= bytesAfter) {
            stored.read(position, target, at, count);
        } else if (count > 0) {
            readNearby(position, target, at, count);
        }
        return count > 0 ? count : -1;
    }

    private synchronized void readNearby(long position, byte[] target, int at, int count) {
        if (position < keptFrom || position + count > keptTo) {
            long to = Math.min(position + bytesAfter, size);
            kept = kept.length == 0 ? new byte[bytesBefore + bytesAfter] : kept;
            keptFrom = Math.max(position - bytesBefore, 0);
            // A read that fails leaves nothing kept.
            keptTo = keptFrom;
            stored.read(keptFrom, kept, 0, (int) (to - keptFrom));
            keptTo = to;
        }
        System.arraycopy(kept, (int) (position - keptFrom), target, at, count);
    }
}
