package org.totalsort.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.totalsort.Seeds;

class PositionsTest {
    @Test
    void agreesWithABitSetWhateverItHeldBefore() {
        Positions positions = new Positions();
        for (int seed = 0; seed < 100; seed++) {
            Random random = Seeds.random(seed);
            int origin = random.nextInt(100);
            int length = Long.SIZE * (1 + random.nextInt(20));
            BitSet expected = new BitSet();
            random.ints(random.nextInt(1 << random.nextInt(11)), 0, length).forEach(expected::set);
            expected.set(length - 1);
            positions.reset(origin, origin + length);
            long[] blocks = expected.toLongArray();
            for (int block = 0; block < blocks.length; block++) {
                positions.setBlock(origin + Long.SIZE * block, blocks[block]);
            }

            for (int from = 0; from < length; from += 1 + random.nextInt(9)) {
                int[] later = expected.get(from, length).stream().toArray();
                int skipped = random.nextInt(later.length);
                int next = positions.next(origin + from, skipped);
                assertThat(next).as("seed %d", seed).isEqualTo(origin + from + later[skipped]);
                assertThat(positions.count(origin + from, next))
                        .as("seed %d", seed)
                        .isEqualTo(skipped);
                assertThat(positions.contains(origin + from))
                        .as("seed %d", seed)
                        .isEqualTo(expected.get(from));
            }
        }
    }
}
