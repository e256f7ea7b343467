package org.totalsort.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NearbyReadsTest {
    private final Random random = new Random(1);
    private final byte[] content = new byte[10_000];
    private int requests;

    private final PositionalReader reader = new PositionalReader(
                    "stored",
                    (position, target, at, length) -> {
                        requests++;
                        System.arraycopy(content, (int) position, target, at, length);
                        return length;
                    },
                    () -> {})
            .keepingNearby(content.length, 100, 1000);

    private void check(int from, int length) {
        byte[] read = new byte[length];
        reader.read(from, read, 0, length);
        assertThat(read).isEqualTo(Arrays.copyOfRange(content, from, from + length));
    }

    @Test
    void everyReadGivesTheStoredBytes() {
        random.nextBytes(content);
        for (int read = 0; read < 2000; read++) {
            int from = random.nextInt(content.length);
            check(from, random.nextInt(Math.min(content.length - from, 1500) + 1));
        }
    }

    @Test
    void probesThatLieCloseShareARequest() {
        for (int from = 100; from < 9000; from += 10) {
            check(from, 50);
            check(from - 50, 50);
        }
        assertThat(requests).isEqualTo(10);
    }
}
