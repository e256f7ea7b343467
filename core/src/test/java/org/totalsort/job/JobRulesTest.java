package org.totalsort.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.model.Codec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Sampling;
import org.totalsort.model.SortException;

/** What the command line refuses, the API refuses too. */
class JobRulesTest {
    private static SortJob.Builder job() {
        return SortJob.builder().input(Sorts.in("")).output(Place.of(OutputStream.nullOutputStream()));
    }

    private static void assertRefused(Runnable step, String words) {
        assertThatThrownBy(step::run)
                .isInstanceOfSatisfying(
                        SortException.class, e -> assertThat(e.kind()).isEqualTo(SortException.Kind.OPTIONS))
                .hasMessageContaining(words);
    }

    @Test
    void keysMustSuitTheirFormatAndEachOther() {
        Order numericColumn = Order.of(Format.csv(), Key.column("a").as(Comparison.NUMERIC));
        Order filteredNumber =
                Order.of(Format.lines(), Key.field(1).as(Comparison.NUMERIC).with(Key.Filter.DICTIONARY));

        assertRefused(job().order(numericColumn)::build, "--by NAME:num");
        assertRefused(job().order(filteredNumber)::build, "-d and -n are incompatible");
        assertRefused(job().order(Order.of(Format.csv(), Key.field(1)))::build, "take --by");
        assertRefused(() -> SortedData.open(Sorts.in("")).inOrder(numericColumn), "--by NAME:num");
        assertRefused(() -> Format.lines().separatedBy('\u2502'), "one byte");
    }

    @Test
    void optionsMustGoTogether() {
        assertRefused(job().parts(2)::build, "parts need a directory");
        assertRefused(job().spread()::build, "--spread needs --parts");
        assertRefused(job().output(Path.of("x.gz")).compress(Codec.NONE)::build, "contradicts");
        assertRefused(job().output(Path.of("points")).parts(2).spread().build()::writePartitionFile, "sample takes no");
        assertRefused(job().order(Order.of(new Format.Sequence())).compress(Codec.XZ)::build, "no --compress");
    }

    @Test
    void theDefaultNumberOfPartsStaysSane() {
        JobSpec.Parts parts = new JobSpec.Parts(true, 0, Sampling.DEFAULT, null, false, null);

        assertThat(LongStream.of(0, 1_000_000_000L, 1_000_000_000_000L, 10_000_000_000_000L, 100_000_000_000_000L)
                        .mapToInt(parts::countForSize))
                .containsExactly(1, 4, 488, 1544, 4882);
    }
}
