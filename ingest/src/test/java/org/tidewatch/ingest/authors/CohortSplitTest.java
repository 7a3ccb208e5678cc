package org.tidewatch.ingest.authors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tidewatch.ingest.authors.AuthorReaderTest.post;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;

class CohortSplitTest {
    private static final Pseudonyms PSEUDONYMS = new Pseudonyms("secret".getBytes(UTF_8));
    private static final String KEY = CohortFile.keyOf(PSEUDONYMS);

    @TempDir
    private Path folder;

    @Test
    void everyPostGetsACohortEvenIfTheUserRenamedIt() throws IOException {
        assertThat(splitsOf(file(10, "farmers", KEY), posts(20, 0))).containsExactly("cohort:farmers", "cohort:none");
    }

    /** As the first release wrote it. */
    @Test
    void aSavedFileStillNamesItsUsers() throws IOException {
        assertThat(PSEUDONYMS.ofUser("user0")).isEqualTo("uxkXI72qjFMAqs8yhaVi7");
        assertThat(splitsOf(file(10, "cohort:1", "v1-a0175f2f5c89"), posts(10, 0)))
                .containsExactly("cohort:1");
    }

    @Test
    void aFileOfAnotherInstallationOrFormatIsRefused() {
        assertThatThrownBy(() -> splitsOf(file(10, "a", "v1-0123456789ab"), posts(10, 0)))
                .hasMessageContaining("cohorts.csv:2: these pseudonyms are another installation's");
        assertThatThrownBy(() -> splitsOf(file(10, "a", "v2-0"), posts(10, 0))).hasMessageContaining("format");
    }

    @Test
    void aCohortOfFewIsRefusedInTheFileAndInThePosts() {
        assertThatThrownBy(() -> splitsOf(file(9, "a", KEY), posts(9, 0)))
                .hasMessageContaining("'cohort:a' has fewer than 10");
        assertThatThrownBy(() -> splitsOf(file(12, "a", KEY), posts(9, 0)))
                .hasMessageContaining("'cohort:a' come from fewer than 10");
        assertThatThrownBy(() -> splitsOf(file(12, "a", KEY), posts(1, 11)))
                .hasMessageContaining("'cohort:a' come from fewer than 10");
    }

    @Test
    void aFewLeftOverAreRefusedUnlessTheirOwnPostsWereDeleted() throws IOException {
        Path file = file(10, "a", KEY);
        List<Item> items = posts(11, 0);
        items.add(new Item.RawDeletion("unrelated"));

        assertThatThrownBy(() -> splitsOf(file, items)).hasMessageContaining("'cohort:none' come from fewer than 10");
        items.add(0, new Item.RawDeletion("10"));
        assertThat(splitsOf(file, items)).contains("cohort:a");
    }

    @Test
    void aDamagedPseudonymIsRefusedOrCounted() throws IOException {
        Path file = file(12, "a", KEY);
        String whole = Files.readString(file);
        String user = PSEUDONYMS.ofUser("user0");

        Files.writeString(file, whole.replace(user, user.substring(0, 15)));
        assertThatThrownBy(() -> new CohortSplit(file, null, PSEUDONYMS))
                .hasMessageContaining("cohorts.csv:2: the user is no pseudonym");

        Files.writeString(file, whole.replace(user, user.toLowerCase(Locale.ROOT)));
        var split = new CohortSplit(file, null, PSEUDONYMS);
        posts(12, 0).forEach(split::apply);
        assertThat(split.attendance()).isEqualTo(new CohortSplit.Attendance(12, 1));
    }

    private static List<String> splitsOf(Path file, List<Item> items) {
        var split = new CohortSplit(file, null, PSEUDONYMS);
        List<String> splits = items.stream()
                .map(split)
                .flatMap(item -> item instanceof Item.RawPost post ? Stream.of(post.split()) : Stream.empty())
                .distinct()
                .toList();
        split.requirePopulations();
        return splits;
    }

    private static List<Item> posts(int writers, int reposters) {
        var posts = new ArrayList<Item>();
        for (int user = 0; user < writers + reposters; user++) {
            posts.add(post("" + user, 0, "user" + user, user < writers ? "rain" : "RT @a: rain"));
        }
        return posts;
    }

    private Path file(int users, String cohort, String key) throws IOException {
        Stream<String> rows = IntStream.range(0, users)
                .mapToObj(user -> String.join(",", PSEUDONYMS.ofUser("user" + user), cohort, key));
        return Files.write(
                folder.resolve("cohorts.csv"),
                Stream.concat(Stream.of("user,cohort,key"), rows).toList());
    }
}
