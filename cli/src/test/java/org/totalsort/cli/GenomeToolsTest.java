package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The presets and their indexes against bcftools, bedtools and tabix, on seeded features. */
class GenomeToolsTest {
    private static final List<String> CONTIGS = List.of("chr2", "chrX", "chr10", "chr1");
    private static final List<String> ALLELES =
            List.of("A", "c", "G,T", "G", "GA", ".", "*", "<DEL>", "A]chr2:5]", "AT");

    @TempDir
    Path directory;

    private final Random random = new Random(1);

    @BeforeEach
    void requireTools() throws IOException, InterruptedException {
        Run.require(
                Run.bash("command -v bcftools && command -v bedtools && command -v tabix", directory)
                                .status()
                        == 0,
                "the test needs bcftools, bedtools and tabix");
    }

    private String bash(String script) throws IOException, InterruptedException {
        Run run = Run.bash(script, directory);
        assertThat(run.status()).as(script + ": " + run.err()).isZero();
        return run.out();
    }

    private void sort(String options) {
        List<String> words = Stream.of(("sort " + options).split(" ", -1))
                .map(word -> word.replace("@", directory + "/"))
                .toList();
        assertThat(Run.inThisJvm(words).err()).isEmpty();
    }

    private String feature(String preset, int number, int longest) {
        String contig = CONTIGS.get(random.nextInt(CONTIGS.size()));
        int start = 1 + random.nextInt(random.nextBoolean() ? 300 : longest);
        int end = start + random.nextInt(1 << random.nextInt(random.nextInt(50) == 0 ? 26 : 12));
        String alleles = ALLELES.get(random.nextInt(ALLELES.size()));
        return String.join(
                        "\t",
                        switch (preset) {
                            case "vcf" ->
                                List.of(
                                        contig,
                                        "" + start,
                                        "v" + number,
                                        random.nextBoolean() ? "A" : "ACGT".repeat(random.nextInt(3) + 1),
                                        alleles,
                                        ".",
                                        ".",
                                        alleles.equals("<DEL>") ? "END=" + end : ".");
                            case "bed" -> List.of(contig, "" + (start - 1), "" + end, "b" + number);
                            default ->
                                List.of(contig, "test", "exon", "" + start, "" + end, ".", "+", ".", "ID=g" + number);
                        })
                + "\n";
    }

    private void write(String preset, int longest) throws IOException {
        String header = !preset.equals("vcf")
                ? "#made by a test\n"
                : CONTIGS.stream()
                        .map(contig -> "##contig=<ID=" + contig + ">\n")
                        .collect(
                                Collectors.joining(
                                        "",
                                        "##fileformat=VCFv4.2\n",
                                        "##INFO=<ID=END,Number=1,Type=Integer,Description=\"End\">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"));
        Files.writeString(
                directory.resolve("in"),
                IntStream.range(0, 60_000)
                        .mapToObj(number -> feature(preset, number, longest))
                        .collect(Collectors.joining("", header, "")));
    }

    @Test
    void aVcfIsInTheOrderOfBcftools() throws IOException, InterruptedException {
        write("vcf", 100_000);
        sort("--preset vcf --index -o @out.vcf.gz @in");
        assertThat(bash("bcftools view -H out.vcf.gz")).isEqualTo(bash("bcftools sort -T tmp in | grep -v '^#'"));
        assertThat(bash("bcftools index -n out.vcf.gz")).isEqualTo("60000\n");
    }

    @Test
    void bedtoolsTakesTheOrderOfAGenomeFile() throws IOException, InterruptedException {
        write("bed", 100_000_000);
        Files.writeString(
                directory.resolve("genome"),
                CONTIGS.stream().map(contig -> contig + "\t200000000\n").collect(Collectors.joining()));
        sort("--preset bed --contigs @genome -o @out.bed @in");
        assertThat(
                        bash(
                                "awk 'NR % 500 == 2' out.bed >some.bed; bedtools intersect -sorted -g genome -c -a some.bed -b out.bed"))
                .isEqualTo(bash("bedtools intersect -c -a some.bed -b out.bed"))
                .hasLineCount(120);
    }

    @ParameterizedTest
    @CsvSource({
        "vcf, 400000000, tbi, -o @out.gz, out.gz",
        "vcf, 2000000000, csi, --engine hadoop -D mapreduce.job.reduces=3 -o @out.gz, out.gz",
        "bed, 2000000000, csi, -o @out.gz, out.gz",
        "bed, 5000000, tbi, --parts 2 --compress gzip -o @out, out/part-r-00001.gz",
        "gff, 400000000, tbi, --engine hadoop --parts 2 --compress bgzip -o @out, out/part-r-00000.bgz"
    })
    void tabixAnswersAsWithItsOwnIndex(String preset, int longest, String kind, String output, String file)
            throws IOException, InterruptedException {
        write(preset, longest);
        sort("--preset " + preset + " --index " + output + " @in");
        String regions = IntStream.range(0, 400)
                .mapToObj(region -> {
                    int start = 1 + random.nextInt(longest);
                    return CONTIGS.get(region % CONTIGS.size()) + ":" + start + "-"
                            + (start + random.nextInt(1 << random.nextInt(24)));
                })
                .collect(Collectors.joining(" ", "chr10 chr2 chr1:1-1 ", ""));

        assertThat(directory.resolve(file + "." + kind)).exists();
        bash("cp " + file + " own.gz && tabix -p " + preset + (kind.equals("csi") ? " --csi" : "") + " own.gz");
        assertThat(bash("tabix " + file + " " + regions))
                .hasSizeGreaterThan(100_000)
                .isEqualTo(bash("tabix own.gz " + regions));
        assertThat(Run.inThisJvm(List.of(
                                "verify",
                                "--preset",
                                preset,
                                directory.resolve(file.replaceFirst("/.*", "")).toString()))
                        .err())
                .isEmpty();
    }
}
