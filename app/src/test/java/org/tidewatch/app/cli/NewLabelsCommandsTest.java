package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.CustomSignal.Label;
import org.tidewatch.scorer.custom.CustomSignal.Output;
import org.tidewatch.scorer.custom.Method;
import org.tidewatch.scorer.custom.SignalFile;

/** {@code train} and {@code zero-shot}, with the bundled encoder. */
class NewLabelsCommandsTest {
    private static final List<String> WEATHER =
            List.of("rain", "snow", "wind", "fog", "thunder", "hail", "frost", "sleet");
    private static final List<String> FOOD =
            List.of("soup", "pasta", "cake", "rice", "cheese", "salad", "bread", "curry");

    @TempDir
    Path folder;

    /** A row for each word of the weather and each of food, from patterns that take it. */
    private Path table(String header, String weather, String food, String... more) throws IOException {
        var lines = new ArrayList<>(List.of(header));
        WEATHER.forEach(word -> lines.add(weather.formatted("The forecast says heavy " + word + " tonight")));
        FOOD.forEach(word -> lines.add(food.formatted("I ate delicious " + word + " for lunch")));
        lines.addAll(List.of(more));
        return Files.write(Files.createTempFile(folder, "labels", ".csv"), lines);
    }

    @Test
    void aHeadIsTrainedOnOneFileAndTestedOnAnother() throws IOException {
        Path training = table("text,label", "%s,Weather", "%s,2", "\"Lunch, soup\nthen, cake\",2", "unlabelled,");
        Path test = Files.writeString(
                folder.resolve("test.tsv"),
                "label\ttext\nweather\tA storm is forecast\n2.0\t=I ate pizza for dinner\n");
        Path saved = folder.resolve("My subject.json");

        Ran ran = Ran.exits(
                0,
                "train",
                training,
                "--test",
                test,
                "--map",
                "2=food",
                "--save",
                saved,
                "--out",
                folder.resolve("figures.csv"),
                "--predictions",
                folder.resolve("rows.csv"),
                "--plot",
                folder.resolve("plot.html"));

        assertThat(ran.out()).contains("Training part: 17 rows in 5 folds. Test part: 2 rows. Left out: 1.");
        assertThat(folder.resolve("figures.csv"))
                .content()
                .contains("\ntest,head,,accuracy,1,1,1\n", "test,bag_of_words,food,f1");
        assertThat(folder.resolve("rows.csv"))
                .content()
                .containsPattern("test,3,'=I ate pizza for dinner,1,food,1,[.\\d]+,1");
        assertThat(folder.resolve("plot.html")).content().contains("Counted share less true share");
        CustomSignal signal = SignalFile.read(saved);
        assertThat(signal.signals()).containsExactly("my_subject.food", "my_subject.weather");
        assertThat(signal.origin().remake()).contains("--map 2=food");
        try (Scorer scorer = Scorers.open(ScorerSettings.defaults().withSignals(List.of(signal)))) {
            assertThat(scorer.score(List.of(new Passage("Gales are forecast", null)))
                            .get(0)
                            .signals())
                    .contains("my_subject.weather");
        }
    }

    @Test
    void theDashboardsLabelsKeepTheirWeightsAndAnOpenDisputeCountsByHalves() throws IOException {
        Path labels = table(
                "position,text,label,coder Ann,coder Bo,model_decision,stratum,weight,score_fear,model",
                "1,%s,emotion.fear,emotion.fear,,none,a,2,0.5,m",
                "2,%s,none,emotion.fear,none,none,b,10,0.5,m",
                "3,'@user is that hail,,emotion.fear,none,none,a,4,0.5,m",
                "4,,emotion.fear,emotion.fear,,none,a,2,0.5,m");
        Path rows = folder.resolve("rows.csv");

        Ran ran = Ran.exits(0, "train", labels, "--test-share", 0, "--predictions", rows);

        assertThat(ran.out()).containsPattern("fear +18\\.0%").contains("1 (first on line 19): no text");
        assertThat(rows).content().contains("18,'@user is that hail,2,fear,1", "18,'@user is that hail,2,fear,0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "suicide.case|suicide.off_topic|suicide.coping|rare.case,rare.off_topic|will be given another label",
                "emotion.fear|none|emotion.anger,emotion.fear|rare.fear|lacks the label anger",
                "a|a|b||Label more, lower --folds"
            })
    void aRareLabelIsNamedAndTheOthersAreLearned(String weather, String food, String rare, String signals, String said)
            throws IOException {
        Path labels = table("text,label", "%s," + weather, "%s," + food, "Things got better,\"" + rare + "\"");
        Path saved = folder.resolve("rare.json");

        Ran ran = Ran.exits(signals == null ? 1 : 0, "train", labels, "--save", saved);

        assertThat(ran.out() + ran.err()).contains(said);
        if (signals != null) {
            assertThat(SignalFile.read(saved).signals()).containsExactly(signals.split(","));
        }
    }

    @Test
    void theGuardOfADownloadIsNotScored() throws IOException {
        String download =
                "text,label,model_decision,stratum,weight\n%s@user I am scared,emotion.fear,none,none,3\n%<s=so calm,none,none,none,1\n";
        Path guarded = Files.writeString(folder.resolve("guarded.csv"), download.formatted("'"));
        Path plain = Files.writeString(folder.resolve("plain.csv"), download.formatted(""));

        assertThat(Ran.exits(0, "evaluate", guarded, "--json").out())
                .contains("\"weighted\" : true")
                .isEqualTo(Ran.exits(0, "evaluate", plain, "--json").out());
        assertThat(Ran.exits(0, "dictionary", guarded, "--seeds", "scared", "--examples", 2)
                        .err())
                .contains("  @user I am scared", "  =so calm");
    }

    @Test
    void theLabelOtherCatchesWhatFitsNoDescription() throws IOException {
        Path posts = Files.writeString(folder.resolve("posts.txt"), """
        Suicide prevention helplines are open all night. Call, there is hope and help
        The committee will vote on the budget on Tuesday
        Happy birthday to my sister
        Our team won the match
        """);
        Path saved = folder.resolve("content.json");

        Ran ran = Ran.exits(
                0,
                "zero-shot",
                posts,
                "--label",
                "harmful=This post describes a suicide method or a death in a sensational way",
                "--label",
                "protective=This post offers hope, help or a helpline for people who think of suicide",
                "--label",
                "other",
                "--save",
                saved);

        assertThat(ran.err())
                .containsPattern("Share of 4\\s+harmful +0 +0.0%\\s+protective +1 +25.0%\\s+other +3 +75.0%")
                .containsSubsequence("protective, at random", "helplines", "other, at random", "birthday");
        assertThat(SignalFile.read(saved).labels()).extracting(Label::alerts).containsExactly(true, true, false);
    }

    @Test
    void labelsMayHaveAColumnEach() throws IOException {
        Path labels = table(
                "text;Outdoors;tasty;part", "%s;1;0;train", "%s;no;yes;dev", "Snow and soup;1;1;TEST", "Hm;?;0;train");

        Ran ran = Ran.exits(0, "train", labels, "--label-column", "outdoors,tasty", "--split-column", "part");

        assertThat(ran.out()).contains("independent labels", "Test part: 1 rows", "holds neither 0 nor 1");
    }

    @Test
    void faultsAreNamedBeforeAnyWork() throws IOException {
        Path labels = table("text,label,w,part", "%s,a,1,train", "%s,b,\"1,250\",train");

        assertThat(Ran.exits(1, "train", labels, "--weight-column", "w").err()).contains("line 10: 'w' holds '1,250'");
        assertThat(Ran.exits(1, "train", table("text;label;weight", "%s;a;2,5", "%s;b;1.250"))
                        .err())
                .contains("line 10", "the other decimal mark");
        assertThat(Ran.exits(1, "train", table("text,label", "%s", "%s")).err())
                .contains("no row to train on", "16 (first on line 2)");
        assertThat(Ran.exits(1, "train", labels, "--split-column", "label").err())
                .contains("line 2: 'label' holds 'a'");
        assertThat(Ran.exits(1, "train", labels, "--split-column", "part").err())
                .contains("no row to test on");
        assertThat(Ran.exits(1, "train", labels, "--out", labels).err()).contains("would overwrite");
        assertThat(Ran.exits(2, "train", labels, "--name", "emotion").err()).contains("built-in");
        assertThat(Ran.exits(2, "zero-shot", labels, "--label", "a", "--label", "A")
                        .err())
                .contains("repeats");
        assertThat(Ran.exits(2, "zero-shot", labels, "--label", "a", "--method", "chat")
                        .err())
                .contains("--model");
    }

    @Test
    void describedLabelsAreGivenByEmbedding() throws IOException {
        Path posts = Files.writeString(
                folder.resolve("posts.csv"),
                "id,text,lang\na,Heavy rain and storms in the weather forecast,en\nb,I cooked a tasty meal,en\nc,Yağmur yağıyor,tr\nd,Es regnet und stürmt,\n");

        Ran one = Ran.exits(0, "zero-shot", posts, "--label", "weather", "--label", "Food=Cooking and eating");
        Ran each = Ran.exits(0, "zero-shot", posts, "--label", "storm=Heavy rain and storms", "--threshold", 3);

        assertThat(one.out().replaceAll(",[.\\d]+,", ",").lines())
                .containsExactly(
                        "id,label,score,counted",
                        "a,weather,1",
                        "a,food,0",
                        "b,weather,0",
                        "b,food,1",
                        "d,weather,1",
                        "d,food,0");
        assertThat(one.err()).contains("Scored 3 of 4 posts.", "Add --label other");
        assertThat(each.out()).containsPattern("a,storm,[.\\d]+,1\nb,storm,[-.\\d]+,0");
    }

    @Test
    void aChatSignalIsSavedWithNoServer() {
        Path saved = folder.resolve("hazard.json");

        Ran.exits(
                0,
                "zero-shot",
                "--label",
                "flood",
                "--method",
                "chat",
                "--model",
                "small",
                "--sample",
                "0.1",
                "--query",
                "river",
                "--save",
                saved);

        CustomSignal signal = SignalFile.read(saved);
        assertThat(signal.output()).isEqualTo(Output.SIGMOID);
        assertThat(signal.labels()).containsExactly(new Label("flood", 0.5f));
        assertThat(signal.query()).isEqualTo("river");
        assertThat(signal.method())
                .isEqualTo(new Method.Asked(
                        "chat", "small", List.of("This text is about flood."), Map.of("sample", "0.1")));
    }

    @Test
    void anAccountThatAsksNotToBeShownIsScoredAndNeverPrinted() throws IOException {
        String view = """
                {"uri":"at://did:plc:%1$s/app.bsky.feed.post/1","author":{"did":"did:plc:%1$s","labels":[%2$s]},\
                "record":{"text":"Heavy rain on the %3$s","langs":["en"],"createdAt":"2026-01-01T00:00:00Z"}}
                """;
        String label = "{\"val\":\"!no-unauthenticated\"}";
        String laterWish = """
                {"did":"did:plc:b","time_us":1790000000000000,"kind":"commit","commit":{"operation":"update",\
                "rkey":"self","collection":"app.bsky.actor.profile","record":{"labels":{"values":[%s]}}}}
                """.formatted(label);
        Path posts = Files.writeString(
                folder.resolve("posts.jsonl"),
                view.formatted("a", label, "barn")
                        + view.formatted("b", "", "cottage")
                        + view.formatted("c", "", "harbour")
                        + laterWish);

        Ran labelled = Ran.exits(0, "zero-shot", posts, "--label", "weather", "--label", "food", "--examples", 5);
        Ran measured = Ran.exits(0, "dictionary", posts, "--seeds", "rain,storm", "--with-text");
        Ran explained = Ran.exits(0, "explain", "--file", posts, "--samples", 200, "--json");

        assertThat(labelled.err()).contains("Scored 3 of 3 posts.");
        assertThat(List.of(labelled, measured, explained))
                .allSatisfy(ran ->
                        assertThat(ran.out() + ran.err()).contains("harbour").doesNotContain("barn", "cottage"));
    }
}
