package org.tidewatch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.tidewatch.core.language.LanguageTags;

/** Measures the language identifier on untagged texts that it was not trained on, and prints the manual's figures. */
@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_DATA",
        matches = ".+",
        disabledReason = "TIDEWATCH_TEST_DATA does not name the folder of public data")
class RealLanguagesTest {
    private static final Set<String> SCORED = Set.of("en de es fr it pt nl pl ru ar ja zh und".split(" "));
    private static final Set<String> ARABIC_AND_CHINESE = Set.of("arq", "arz", "wuu", "yue");

    private final Path data = Path.of(System.getenv("TIDEWATCH_TEST_DATA"));

    @Test
    void tweetsAreNamedRightly() throws IOException {
        List<String> english = Files.readAllLines(data.resolve("labelled/tweeteval-sentiment/val_text.txt"));
        double sum = share("en named", english, "en"::equals);
        for (String language : List.of("ar", "de", "es", "fr", "it", "pt")) {
            sum += share(language + " named", umsab(language), language::equals);
        }
        assertThat(sum / 7).isGreaterThan(0.97);
    }

    @Test
    void englishTweetsAreStillScoredByAnEnglishModel() throws IOException {
        var tweets = new ArrayList<String>();
        for (String task : List.of("sentiment", "offensive", "emotion")) {
            tweets.addAll(Files.readAllLines(data.resolve("labelled/tweeteval-" + task + "/val_text.txt")));
        }
        assertThat(share("en scored", tweets, Set.of("en", "und")::contains)).isGreaterThan(0.99);
    }

    @Test
    void otherLanguagesAreSeldomScored() throws IOException {
        var sentences = new ArrayList<String>();
        sentences.addAll(heldOut("tatoeba", "lang", language -> !SCORED.contains(language)));
        sentences.addAll(heldOut("other-languages", "iso639_3", language -> !ARABIC_AND_CHINESE.contains(language)));
        assertThat(share("others scored", sentences, SCORED::contains)).isLessThan(0.05);
        share("gl scored", heldOut("other-languages", "iso639_3", "glg"::equals), SCORED::contains);
        // Many of these tweets are wholly in English.
        share("romanised hi scored", umsab("hi"), SCORED::contains);
    }

    private static double share(String name, List<String> texts, Predicate<String> wanted) {
        long found = texts.stream()
                .map(text ->
                        LanguageTags.orUndetermined(Texts.passageOf(text, null).language()))
                .filter(wanted)
                .count();
        System.out.printf(Locale.ROOT, "%s: %.1f%% of %d%n", name, 100.0 * found / texts.size(), texts.size());
        return (double) found / texts.size();
    }

    private List<String> umsab(String language) throws IOException {
        return rowsOf("labelled/umsab/val.csv.gz").stream()
                .filter(row -> row.getField("lang").equals(language))
                .map(row -> row.getField("text"))
                .toList();
    }

    /** Training leaves out every tenth row. */
    private List<String> heldOut(String file, String column, Predicate<String> language) throws IOException {
        List<NamedCsvRecord> rows = rowsOf("parallel/" + file + ".csv.gz");
        var texts = new ArrayList<String>();
        for (int i = 0; i < rows.size(); i += 10) {
            if (language.test(rows.get(i).getField(column))) {
                texts.add(rows.get(i).getField("text"));
            }
        }
        return texts;
    }

    private List<NamedCsvRecord> rowsOf(String file) throws IOException {
        var text = new InputStreamReader(new GZIPInputStream(Files.newInputStream(data.resolve(file))), UTF_8);
        try (var csv = CsvReader.builder().ofNamedCsvRecord(text)) {
            return csv.stream().toList();
        }
    }
}
