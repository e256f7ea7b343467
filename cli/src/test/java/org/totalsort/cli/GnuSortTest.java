package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.model.Printable;

/** Random options on awkward input, against the installed GNU sort. {@code -Dtotalsort.tries} makes it longer. */
class GnuSortTest {
    private static final List<String> TOKENS = List.of(
            "",
            "0",
            "-0",
            "00",
            "1",
            "01",
            "1.0",
            "1.",
            ".5",
            "-.5",
            "0.50",
            "9",
            "10",
            "-1",
            "-10",
            "+1",
            "--1",
            "-",
            ".",
            "..",
            "1,000",
            "100",
            "99.99",
            "18014398509481984",
            "18014398509481985",
            "123456789012345",
            "1234567890123456",
            "0.000000000000001",
            "18446744073709551616",
            "18446744073709551617",
            "18446744073709551618",
            "0.1000000000000000000001",
            "0.1",
            "9.999999999999999999",
            "9.9999999999999999995",
            "1e1",
            "1E+1",
            "1e-500",
            "2e-400",
            "1e4932",
            "1e4933",
            "1e-4950",
            "2e-4950",
            "1e-4951",
            "1e-5000",
            "1e",
            "1e+",
            "-1e400",
            "inf",
            "-INF",
            "infinity",
            "0x10",
            "0x1p4",
            "0x.8",
            "0x",
            "0x1.8p-1",
            "-0xAp+0",
            "16",
            "1K",
            "1k",
            "2M",
            "1m",
            "-1K",
            "-2M",
            "0K",
            "1.5G",
            "1.K",
            "1000K",
            "1T",
            "1E",
            "1Y",
            "jan",
            "JAN",
            "Feb",
            "ma",
            "March",
            "may",
            "DECEMBER",
            "a",
            "A",
            "b",
            "B",
            "ab",
            "aB",
            "a b",
            "_",
            "Z",
            "z",
            "[",
            "~",
            "a~",
            "a~1",
            "a1",
            "a01",
            "a10",
            "1.2.3",
            "1.10",
            "1.2a",
            "a.tar.gz",
            "a1.tar",
            "a.b1.c",
            ".a",
            ".a.b",
            ".1",
            "a.",
            "a.~",
            "a-1",
            "a+",
            "\1",
            "\2",
            "\u007f",
            "\u00e9",
            "\u00ff",
            "\r",
            "\13",
            "\f1");

    private static final List<String> GAPS =
            List.of(" ", " ", "\t", "  ", " \t", ",", ",", ", ", ":", "", "", "\0", "\n");
    private static final List<String> LETTERS =
            List.of("", "", "", "b", "d", "f", "g", "h", "i", "M", "n", "n", "r", "r", "V");

    @TempDir
    Path directory;

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String position(Random random, int leastCharacter, boolean withLetters) {
        String letters = withLetters ? any(random, LETTERS) + (random.nextInt(3) == 0 ? any(random, LETTERS) : "") : "";
        return 1
                + random.nextInt(4)
                + (random.nextInt(3) == 0 ? "." + (leastCharacter + random.nextInt(4)) : "")
                + letters;
    }

    private static List<String> options(Random random) {
        List<String> options = new ArrayList<>();
        Stream.generate(() -> any(random, LETTERS))
                .limit(random.nextInt(3))
                .filter(letter -> !letter.isEmpty())
                .forEach(letter -> options.add("-" + letter));
        for (int keys = random.nextInt(4); keys > 0; keys--) {
            options.add("-k" + position(random, 1, random.nextInt(3) == 0)
                    + (random.nextInt(4) > 0 ? "," + position(random, 0, random.nextBoolean()) : ""));
        }
        Stream.of("-s", "-u", "-z", any(random, List.of("-t,", "-t:", "-t ", "-t\t", "-t\\0", "-t1")))
                .filter(option -> random.nextInt(4) == 0)
                .forEach(options::add);
        return options;
    }

    private String input(Random random, String name, int lines, boolean zero) throws IOException {
        List<String> tokens = Stream.generate(() -> any(random, TOKENS))
                .limit(2 + random.nextInt(150))
                .toList();
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            for (int field = random.nextInt(5); field > 0; field--) {
                text.append(random.nextInt(9) == 0 ? any(random, GAPS) : "")
                        .append(any(random, tokens))
                        .append(field > 1 ? any(random, GAPS) : "");
            }
            text.append(line + 1 == lines && random.nextBoolean() ? "" : zero ? "\0" : "\n");
        }
        return Files.writeString(directory.resolve(name), text, ISO_8859_1).toString();
    }

    private void assertLikeGnu(List<String> options, String what) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("sort"), options.stream()).toList();
        Run gnu = Run.process(command, directory);
        Run ours = Run.inThisJvm(command);
        assertThat(ours.status())
                .as("%s: %s %s %s", what, command, gnu.err(), ours.err())
                .isEqualTo(gnu.status());
        int same = Arrays.mismatch(ours.out().toCharArray(), gnu.out().toCharArray());
        assertThat(around(ours.out(), same)).as("%s: %s", what, command).isEqualTo(around(gnu.out(), same));
    }

    private static String around(String text, int at) {
        return at < 0 ? "" : Printable.of(text.substring(Math.max(at - 60, 0), Math.min(at + 60, text.length())));
    }

    @BeforeEach
    void needsGnuSort() throws Exception {
        Run.require(
                Run.bash("sort --version", directory).out().matches("(?s).*GNU coreutils\\) (9|\\d\\d)\\..*"),
                "GNU sort 9 is the oracle");
    }

    @Test
    void randomOptionsGiveTheSameOutputAndStatus() throws Exception {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 600); seed++) {
            Random random = new Random(new SplittableRandom(seed).nextLong());
            List<String> options = options(random);
            boolean zero = options.contains("-z");
            boolean spills = seed % 150 == 0;
            options.addAll(List.of("-S", "4M", input(random, "a", spills ? 350_000 : random.nextInt(120), zero)));
            switch (spills ? 0 : random.nextInt(8)) {
                case 1 -> options.add("-c");
                case 2 ->
                    options.addAll(List.of(
                            "-m",
                            input(random, "b", random.nextInt(30), zero),
                            input(random, "c", random.nextInt(30), zero)));
                case 3 -> options.add(input(random, "b", random.nextInt(50), zero));
                default -> {}
            }
            assertLikeGnu(options, "seed " + seed);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-S8G",
                "-S 50%",
                "-S 131072",
                "-S 1b",
                "-S 1k",
                "-S x",
                "-S 5X",
                "-S -1",
                "-T. -T.",
                "-k1n",
                "-k 2gr,2gr",
                "-grk2,2",
                "-uc",
                "-rr -n -n",
                "-t= -k2",
                "-t - -k2",
                "-t ab",
                "-t, -t:",
                "-t, -t,",
                "--rev",
                "--num --sta",
                "--k=2",
                "--ke 2,2",
                "--par=2",
                "--f=, -k2",
                "--field-sep=, -k2",
                "--sort=version",
                "--sort=n",
                "--check=quiet",
                "--check=s",
                "-c -C",
                "-cm",
                "-fs",
                "-fi",
                "-gn",
                "-dn",
                "-dV",
                "-nM -k1,1f",
                "-k0",
                "-k1.0",
                "-k1,0",
                "-k1,1.0",
                "-k1x",
                "-k",
                "-k,1",
                "-k2,1",
                "-k99999999999999999999",
                "--batch-size=1",
                "--batch-size=16",
                "--parallel=0",
                "--reverse=1",
                "--nonsense",
                "-q",
                "-r --",
                "-- -r"
            })
    void spellingsMeanTheSame(String spelling) throws Exception {
        String file = Files.writeString(directory.resolve("@in"), "b=2 1e2,z-1\na=3 20,y-0\nB=1 3,x-2\n10\n9\n")
                .toString();
        assertLikeGnu(
                Stream.concat(Stream.of(file), Stream.of(spelling.split(" "))).toList(), spelling);
    }

    @Test
    void nansLieBetweenWordsAndMinusInfinity() throws Exception {
        assertLikeGnu(
                List.of(
                        "-gs",
                        Files.writeString(directory.resolve("in"), "-inf\n-nan\n1\nNaN\nword\n")
                                .toString()),
                "NaNs");
    }
}
