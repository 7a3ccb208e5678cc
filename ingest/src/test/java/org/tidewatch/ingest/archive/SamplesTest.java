package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;

/** The readers agree with what {@code bench/quality/samples.py} counted in the public samples. */
@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_DATA",
        matches = ".+",
        disabledReason = "TIDEWATCH_TEST_DATA does not name the folder of public data")
class SamplesTest {
    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "samples.csv", numLinesToSkip = 1)
    void countsEqualThoseOfAnIndependentScript(String file, ArgumentsAccessor expected) {
        String data = System.getenv("TIDEWATCH_TEST_DATA");
        Read read = Read.file(Path.of(data, "streams", file), Read.UTC);
        List<Item.RawPost> posts = read.posts().stream()
                .filter(post -> !Texts.isPlaceholder(post.text()))
                .toList();
        long reposts = posts.stream().filter(Item.RawPost::repost).count();
        int lettersColumn = 7;
        List<Object> counts = Arrays.asList(
                file,
                posts.size() - reposts,
                reposts,
                distinct(posts, Item.RawPost::identity),
                distinct(posts, Item.RawPost::author),
                distinct(posts, post -> post.time().getEpochSecond() / 86_400),
                posts.stream().mapToLong(post -> post.time().getEpochSecond()).sum(),
                expected.get(lettersColumn) == null
                        ? null
                        : posts.stream().mapToLong(SamplesTest::letters).sum(),
                read.all(Item.RawDeletion.class).size(),
                read.all(Item.RawOwnerDeletion.class).size(),
                read.all(Item.Notice.class).size(),
                read.all(Item.Filtered.class).size() + read.posts().size() - posts.size(),
                read.rejects().size());
        assertThat(counts).hasToString(expected.toList().toString());
    }

    private static long distinct(List<Item.RawPost> posts, Function<Item.RawPost, Object> key) {
        return posts.stream().map(key).filter(Objects::nonNull).distinct().count();
    }

    private static long letters(Item.RawPost post) {
        return post.text().chars().filter(c -> c >= 'a' && c <= 'z').count();
    }
}
