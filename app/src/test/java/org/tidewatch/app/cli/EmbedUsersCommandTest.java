package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbedUsersCommandTest {
    private static final List<List<String>> TEXTS = List.of(
            List.of("The barley harvest is in", "Our tractor is in the barn", "Hay for the calves"),
            List.of("The anchor holds in the harbour", "Our mast broke at sea", "Wind for the sails"));

    @TempDir
    private Path folder;

    private Path posts;
    private Path out;

    @BeforeEach
    void writePosts() throws IOException {
        var rows = new ArrayList<>(List.of("user,created_at,trade,text"));
        for (int user = 0; user < 24; user++) {
            for (int post = 0; post < 10; post++) {
                rows.add("member%d,2024-0%d-1%dT10:00:00Z,%s,%s @member%d"
                        .formatted(
                                user,
                                3 + post / 5,
                                post,
                                user % 2 == 0 ? "farmer" : "sailor",
                                TEXTS.get(user % 2).get((post + user) % 3),
                                (user + 2 * post + 2) % 24));
            }
        }
        posts = Files.write(folder.resolve("posts.csv"), rows);
        out = folder.resolve("users");
    }

    @Test
    void writesVectorsCohortsAProbeAndAPlotWithNoNameInThem() throws IOException {
        Ran ran = embed(0, "--views mean,lsa,node2vec --fuse cca --cohorts 2 --period month --probe trade --repeats 1");

        assertThat(ran.out()).contains("240 posts and reposts by 24 authors", "cohort:1, 12 users", "barley");
        assertThat(lines("cca.csv")).hasSize(25).first().asString().startsWith("user,posts,d1,d2");
        assertThat(lines("mean-by-period.csv"))
                .hasSize(49)
                .element(1)
                .asString()
                .contains(",2024-03-01,5,");
        assertThat(lines("cohorts.csv"))
                .filteredOn(row -> row.contains(",cohort:2,v1-"))
                .hasSize(12);
        assertThat(lines("probe.csv")).anyMatch(row -> row.startsWith("mean,24,24,1,"));
        assertThat(lines("change.csv")).anyMatch(row -> row.startsWith("all,2024-04-01,24,"));
        assertThat(out.resolve("plot.html")).content().contains("First principal component");
        try (Stream<Path> files = Files.list(out)) {
            assertThat(files).allSatisfy(file -> assertThat(file).content().doesNotContainPattern("member\\d"));
        }
    }

    @Test
    void joinsTheAccountsOwnColumnsButNoneThatNamesThem() throws IOException {
        var rows = new ArrayList<>(List.of("user,Lean,posts,email"));
        IntStream.range(0, 23)
                .forEach(user -> rows.add("MEMBER%d,%s,=1,m%<s".formatted(user, user % 2 == 0 ? "-0.5" : "2")));
        Path accounts = Files.write(folder.resolve("accounts.csv"), rows);
        String options = "--views lsa --cohorts 2 --accounts " + accounts + " --covariates ";

        assertThat(embed(1, options + "email").err()).contains("undo their pseudonyms");
        assertThat(embed(1, options + "age").err()).contains("--covariates names 'age'");
        assertThat(embed(0, options + "Lean,posts").out()).contains("23 of the 24 users");

        List<String> vectors = lines("lsa.csv");
        assertThat(vectors.get(0)).startsWith("user,posts,Lean,input_posts,d1,");
        assertThat(vectors).filteredOn(row -> row.contains(",10,,,")).hasSize(1);
        List<String> farmers = vectors.stream()
                .filter(row -> row.contains(",10,-0.5,'=1,"))
                .map(row -> row.split(",")[0])
                .toList();
        assertThat(farmers).hasSize(12);
        assertThat(lines("cohorts.csv").stream()
                        .filter(row -> farmers.contains(row.split(",")[0]))
                        .map(row -> row.split(",")[1])
                        .distinct())
                .hasSize(1);
    }

    @Test
    void fusesTablesBesideThePostsAndTunesTheirWeights() throws IOException {
        var accounts = new ArrayList<>(List.of("user,bio,followers,mood"));
        var likes = new ArrayList<>(List.of("user;tweet_id"));
        for (int user = 0; user < 22; user++) {
            accounts.add("member%d,I live in town %c,%d,%s"
                    .formatted(user, 'a' + user / 8, user / 2, user % 2 == 0 ? "anger" : "fear"));
            likes.add("@Member%d;%d".formatted(user, 100 + user % 2));
        }
        Path vectors = Files.writeString(folder.resolve("glove.txt"), "the 1 0\nfor 0 1\n");
        String options = "--views nmf --probe trade --repeats 1 --word-vectors %s --likes %s --accounts %s --profile "
                .formatted(
                        vectors,
                        Files.write(folder.resolve("likes.csv"), likes),
                        Files.write(folder.resolve("accounts.csv"), accounts));

        assertThat(embed(1, options + "mood").err()).contains("--profile column look like suicide or emotion");
        assertThat(embed(0, options + "bio,followers").out()).contains("The views' weights in 'tuned'");

        assertThat(lines("likes.csv")).hasSize(23);
        assertThat(lines("profile.csv")).hasSize(23);
        assertThat(lines("word2vec.csv")).hasSize(25).first().isEqualTo("user,posts,d1,d2");
        assertThat(lines("tuned.csv"))
                .hasSize(25)
                .first()
                .isEqualTo(lines("concat.csv").get(0));
        assertThat(lines("probe.csv")).anyMatch(row -> row.startsWith("tuned,24,24,"));
        Map<String, Double> weights = lines("weights.csv").stream()
                .skip(1)
                .collect(Collectors.toMap(row -> row.split(",")[0], row -> Double.valueOf(row.split(",")[1])));
        assertThat(weights.get("likes")).isGreaterThan(10 * weights.get("profile"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | --views words                       | is not one of
            2 | --views lsa --fuse cca              | --fuse needs two
            2 | --views likes                       | needs --likes
            2 | --fuse tuned                        | name it with --probe
            2 | --view-weights lsa=2                | needs --fuse wgcca
            2 | --fuse wgcca --view-weights nmf=2   | not in --views
            2 | --fuse wgcca --view-weights lsa=NaN | must be from
            2 | --images .                          | --image-encoder
            2 | --profile bio                       | give it with --accounts
            1 | --accounts a --profile sadness      | suicide or emotion scores
            1 | --accounts a --profile A --probe a  | would hold the answer
            1 | --views reposts                     | no two of them repost
            2 | --dimensions 9999                   | from 2 to 512
            2 | --untimed --period week             | need times
            1 | --probe suicide.ideation            | suicide or emotion scores
            1 | --probe reporting_method            | suicide or emotion scores
            1 | --probe user                        | names persons
            1 | --probe party                       | party
            1 | --min-posts 11                      | Only 0 of the 24 authors
            1 | --views lsa --cohorts 3             | --cohorts 3 needs
            """)
    void aMistakeIsNamedAndNothingIsWritten(int status, String options, String message) {
        assertThat(embed(status, options).err()).contains(message).doesNotContain("--split-by");
        assertThat(out).doesNotExist();
    }

    @Test
    void neverWritesOverItsInput() throws IOException {
        posts = Files.move(posts, Files.createDirectory(out).resolve("topics.csv"));

        embed(1, "--views lda");

        assertThat(lines("topics.csv")).hasSize(241);
    }

    private Ran embed(int status, String options) {
        return Ran.exits(
                status,
                Stream.concat(
                                Stream.of("embed-users", posts, "--out", out, "--data", folder.resolve("state")),
                                Stream.of(options.split(" ")))
                        .toArray());
    }

    private List<String> lines(String name) throws IOException {
        return Files.readAllLines(out.resolve(name));
    }
}
