package org.totalsort.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.totalsort.AwkwardKeys;
import org.totalsort.Seeds;

class LoserTreeTest {
    private record Taken(int run, String key) {}

    @RepeatedTest(300)
    void alwaysTakesTheLeastOfTheNextItems(RepetitionInfo repetition) {
        Random random = Seeds.random(repetition.getCurrentRepetition());
        boolean descending = random.nextBoolean();
        boolean sorted = random.nextBoolean();
        Comparator<String> order = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
        List<List<String>> runs = Stream.<List<String>>generate(ArrayList::new)
                .limit(1 + random.nextInt(11))
                .toList();
        AwkwardKeys.draw(random, random.nextInt(800))
                .forEach(key -> runs.get(random.nextInt(runs.size())).add(key));
        if (sorted) {
            runs.forEach(run -> run.sort(order));
        }

        assertThat(merged(runs, descending, 1 + random.nextInt(200))).isEqualTo(mergedNaively(runs, order));
    }

    private static List<Taken> merged(List<List<String>> runs, boolean descending, int batchItems) {
        LoserTree tree = new LoserTree(
                runs.size(), AwkwardKeys.items(List.of(), descending).layout());
        int[] firsts = new int[runs.size()];
        IntConsumer refill = run -> tree.refill(
                run,
                AwkwardKeys.items(
                        runs.get(run).stream()
                                .skip(firsts[run])
                                .limit(batchItems)
                                .toList(),
                        descending));
        IntStream.range(0, runs.size()).forEach(refill);
        List<Taken> taken = new ArrayList<>();
        for (int run = tree.winner(); firsts[run] < runs.get(run).size(); run = tree.winner()) {
            taken.add(new Taken(run, runs.get(run).get(firsts[run] + tree.item())));
            if (!tree.advance()) {
                firsts[run] += batchItems;
                refill.accept(run);
            }
        }
        return taken;
    }

    private static List<Taken> mergedNaively(List<List<String>> runs, Comparator<String> order) {
        int[] next = new int[runs.size()];
        return Stream.generate(() -> IntStream.range(0, runs.size())
                        .filter(run -> next[run] < runs.get(run).size())
                        .mapToObj(run -> new Taken(run, runs.get(run).get(next[run])))
                        .min(Comparator.comparing(Taken::key, order).thenComparing(Taken::run)))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .peek(least -> next[least.run]++)
                .toList();
    }
}
