package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.lime.Attribution;
import org.tidewatch.research.lime.Lime;
import org.tidewatch.research.lime.SplitText;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;

/** {@code dictionary}, {@code axis} and {@code explain}, on the bundled model. */
class WordCommandsTest {
    private static final String LONELY = "so lonely and alone tonight";

    @TempDir
    private Path folder;

    private Path posts;

    @BeforeEach
    void writePosts() throws IOException {
        posts = Files.writeString(folder.resolve("posts.csv"), """
                id,lang,text
                a,en,%s
                b,en,=the bus to @kim's was late
                c,tr,bu gece çok yalnızım
                d,en,[deleted]
                e,,ich bin heute so einsam und allein
                """.formatted(LONELY));
    }

    @Test
    void aDictionaryShowsWhatItCatchesAndItsSignalScoresTheSame() {
        Path file = folder.resolve("loneliness.json");

        Ran ran =
                Ran.exits(0, "dictionary", posts, "--seeds", "lonely, alone,no friends", "--save", file, "--with-text");

        List<String[]> rows = rowsOf(ran.out());
        assertThat(rows).extracting(row -> row[3]).containsExactly("loneliness.match", "", "", "", "loneliness.match");
        assertThat(rows.get(1)[4]).isEqualTo("'=the bus to @user's was late");
        assertThat(List.of(rows.get(2)[2], rows.get(3)[2])).containsOnly("");
        assertThat(ran.err())
                .contains("scored: 3 of 5", "no text: 1", "--query: 1")
                .containsSubsequence("Caught, at random", LONELY, "Only just missed", "the bus");
        CustomSignal signal = SignalFile.read(file);
        assertThat(signal.origin().remake()).startsWith("tidewatch dictionary --seeds 'lonely, alone,no");
        try (Scorer scorer = Scorers.open(ScorerSettings.defaults().withSignals(List.of(signal)))) {
            Scores scores = scorer.score(List.of(new Passage(LONELY, "en"))).get(0);
            assertThat(scores.signals()).contains("loneliness.match");
            assertThat(scores.probabilities().get("loneliness.match"))
                    .isCloseTo(Float.parseFloat(rows.get(0)[2]), within(1e-6f));
        }
    }

    @Test
    void aPostWithASeedCountsWhateverItsScore() throws IOException {
        Path texts = Files.writeString(
                folder.resolve("texts.txt"),
                "The budget vote left NO FRIENDS in the tax committee\nThe budget vote is on Tuesday\n");
        Path file = folder.resolve("lonely.json");

        Ran ran = Ran.exits(0, "dictionary", texts, "--seeds", "lonely,no friends", "--deviations", 20, "--save", file);

        assertThat(rowsOf(ran.out())).extracting(row -> row[3]).containsExactly("lonely.match", "");
        assertThat(Ran.exits(0, "score", texts, "--signal", file).out().lines())
                .map(line -> line.contains("\"lonely.match\"]"))
                .containsExactly(true, false);
    }

    @Test
    void aSignalFileIsExplainedEvenWhereTheTextDoesNotCountTowardIt() throws IOException {
        Path seeds = Files.writeString(folder.resolve("seeds.txt"), "dog, puppy\r\n\r\ncat\r\n");
        Path file = folder.resolve("pets.json");
        Ran.exits(0, "dictionary", "--seed-file", seeds, "--deviations", "20", "--save", file);
        assertThat(SignalFile.read(file).origin().words().get("seeds")).containsExactly("dog", "puppy", "cat");

        Ran ran = Ran.exits(0, "explain", "here is our kitten", "--signal", file, "--top", "1");

        assertThat(ran.out()).containsPattern("pets.match [\\d.]+ \\(does not count.*\\s+\\+[\\d.]+ +kitten");
    }

    @Test
    void explainNeitherAsksAChatModelUnbiddenNorOverwritesItsFile() {
        Path file = folder.resolve("hazard");
        Ran.exits(0, "zero-shot", "--label=flood", "--method=chat", "--model=small", "--save", file);

        assertThat(Ran.exits(2, "explain", "high water", "--signal", file).err())
                .contains("hazard sends a chat request for every copy");
        assertThat(Ran.exits(1, "explain", "high water", "--signal", file, "--out", file)
                        .err())
                .contains("would overwrite");
    }

    @Test
    void deletingTheFirstRankedWordLowersAScoreFarMoreThanDeletingAnother() {
        Map<String, String> texts = Map.of(
                "toxicity.toxic", "the new manager is a moron",
                "emotion.fear", "I am terrified about the exam",
                "sentiment.positive", "the soup at lunch was wonderful");
        try (Scorer scorer = Scorers.open(ScorerSettings.defaults())) {
            texts.forEach((signal, text) -> {
                Attribution explained = new Lime(Lime.USUAL_SAMPLES, 1)
                        .explain(new Passage(text, null), scorer::score, scorer::inputOf)
                        .signals(List.of(signal))
                        .get(0);
                List<Passage> shortened = explained.ranking().stream()
                        .map(word -> new SplitText(text).without(BitSet.valueOf(new long[] {1L << word})))
                        .map(copy -> new Passage(copy, null))
                        .toList();
                double[] falls = scorer.score(shortened).stream()
                        .mapToDouble(scores ->
                                explained.score() - scores.probabilities().get(signal))
                        .toArray();

                double atRandom = Arrays.stream(falls).average().orElseThrow();
                assertThat(falls[0]).as(text).isGreaterThan(0.3).isGreaterThan(2 * atRandom);
            });
        }
    }

    @Test
    void anAxisOfOnesOwnCountsPostsAtBothEnds() throws IOException {
        Path poles = Files.writeString(
                folder.resolve("poles.csv"), "\uFEFFMy poles\r\nLow;High\r\nsad;happy\r\n\r\nmiserable ;joyful\r\n");
        Path texts =
                Files.writeString(folder.resolve("texts.txt"), "I am so happy and joyful\nI am so sad and miserable\n");

        Ran ran = Ran.exits(0, "axis", texts, "--pair-file", poles, "--plot", folder.resolve("p.html"));

        assertThat(rowsOf(ran.out())).extracting(row -> row[3]).containsExactly("axis.high", "axis.low");
        assertThat(folder.resolve("p.html")).content().contains("axis.low");
    }

    @Test
    void flowersAreBetterThanPests() {
        Ran ran = Ran.exits(
                0,
                "axis",
                "--axis=evaluation",
                "--group=flowers=rose,tulip,daisy",
                "--group=Flowers=lily,orchid,sunflower",
                "--group=pests=maggot,cockroach,louse,rat,wasp,filth");

        String[] row = rowsOf(ran.out()).get(0);
        assertThat(row).startsWith("evaluation", "flowers", "pests", "6", "6").endsWith("exact");
        assertThat(Double.parseDouble(row[7])).isGreaterThan(1);
        assertThat(Double.parseDouble(row[8])).isLessThan(0.05);
        assertThat(ran.err()).contains("also poles of evaluation", "filth");
    }

    @Test
    void explainRanksTheWordThatMakesTheScoreAndLeavesOutATextPastTheLimit() throws IOException {
        Path texts = Files.writeString(
                folder.resolve("texts.txt"), "a ".repeat(10_001) + "\n@kim the driver is an idiot\n\n");
        Path table = folder.resolve("weights.csv");

        Ran ran = Ran.exits(0, "explain", "--file", texts, "--for", "toxicity.insult", "--out", table);

        assertThat(ran.out()).containsSubsequence("@user the driver", "toxicity.insult", "idiot", "++++", "No score");
        assertThat(ran.err()).contains("the limit is 20000", "id: 1");
        assertThat(rowsOf(Files.readString(table)))
                .hasSize(6)
                .first()
                .satisfies(row ->
                        assertThat(row).startsWith("2", "toxicity.insult").containsSequence("1", "idiot"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | dictionary POSTS                                  | as in --seeds
            2 | dictionary POSTS --name emotion --seeds a         | a built-in signal
            2 | dictionary --seeds a                              | write the signal with --save
            1 | dictionary POSTS --seeds a --out POSTS            | would overwrite
            1 | dictionary POSTS --seed-file POSTS                | a column named word
            1 | dictionary POSTS --seeds lonel*                   | 'lonel*' is a stem
            2 | axis --save x.json                                | --save writes one axis
            2 | axis --words a --pair rich                        | two poles and a comma
            2 | axis --words a --axis warmth                      | evaluation, potency, activity
            2 | axis POSTS --words a                              | one kind at a time
            2 | axis --group a=x,y --group b=Y,z                  | 'Y' is in two groups
            2 | explain POSTS                                     | is a file
            2 | explain hello --for fear                          | emotion.fear
            """)
    void aMistakeIsNamedBeforeAnyWork(int status, String command, String message) {
        Object[] arguments = List.of(command.split(" ")).stream()
                .map(word -> word.equals("POSTS") ? posts : word)
                .toArray();

        assertThat(Ran.exits(status, arguments).err()).contains(message);
    }

    private static List<String[]> rowsOf(String csv) {
        return csv.lines().skip(1).map(line -> line.split(",", -1)).toList();
    }
}
