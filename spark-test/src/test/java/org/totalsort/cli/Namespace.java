package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

/** The network namespace that keeps a test cluster's listeners from other hosts. */
final class Namespace {
    private Namespace() {}

    /** Skips the test outside one, except under {@code CI=true}, where it fails. */
    static void require() {
        boolean isolated = Boolean.getBoolean("cluster.isolated");
        String need = "a cluster needs a network namespace";
        assumeTrue(isolated || Boolean.parseBoolean(System.getenv("CI")), need);
        assertThat(isolated).as(need).isTrue();
    }
}
