package org.totalsort.tabix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects stretches in file order and joins neighbours, so that there are few even where long and short features alternate. */
public final class Stretches {
    /** A reader may have to pass over this much of the file for the sake of one feature. */
    private static final long MOST_JOINED = 128L << 10 << Stretch.OFFSET_BITS;

    private final List<Stretch> all = new ArrayList<>();

    /** The index of the last stretch of each level, or -1. */
    private final int[] latest = new int[Stretch.levelOf(0, -1) + 1];

    public Stretches() {
        Arrays.fill(latest, -1);
    }

    public void add(Stretch next) {
        Stretch last = latest[next.level()] < 0 ? null : all.get(latest[next.level()]);
        if (last != null
                && last.bin() == next.bin()
                && next.end() - last.start() < MOST_JOINED
                && last.contig().equals(next.contig())) {
            all.set(
                    latest[next.level()],
                    new Stretch(
                            last.contig(),
                            last.level(),
                            last.firstWindow(),
                            Math.max(last.lastWindow(), next.lastWindow()),
                            last.start(),
                            next.end(),
                            last.features() + next.features()));
        } else {
            latest[next.level()] = all.size();
            all.add(next);
        }
    }

    /** Adds those of a piece that has this many bytes before it. */
    public void addAll(List<Stretch> piece, long before) {
        piece.forEach(stretch -> add(stretch.after(before)));
    }

    /** In the order of their starts. */
    public List<Stretch> list() {
        return all;
    }
}
