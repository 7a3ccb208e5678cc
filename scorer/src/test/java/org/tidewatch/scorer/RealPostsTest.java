package org.tidewatch.scorer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.signal.Task;

@EnabledIfEnvironmentVariable(
        named = "TIDEWATCH_TEST_DATA",
        matches = ".+",
        disabledReason = "TIDEWATCH_TEST_DATA does not name the folder of public data")
class RealPostsTest {
    private static final int POSTS_PER_SOURCE = 750;

    private final Path data = Path.of(System.getenv("TIDEWATCH_TEST_DATA"));

    @Test
    void int8DecidesAsFp32DoesOnNearlyAllPosts() throws IOException {
        var posts = new ArrayList<Passage>();
        posts.addAll(sample(congress()));
        posts.addAll(sample(Files.readAllLines(data.resolve("labelled/tweeteval-sentiment/val_text.txt"))));
        posts.addAll(sample(Files.readAllLines(data.resolve("labelled/tweeteval-offensive/val_text.txt"))));

        List<Scores> int8 = Fixtures.score(Fixtures.bundled(Precision.INT8), posts);
        List<Scores> fp32 = Fixtures.score(Fixtures.bundled(Precision.FP32), posts);

        for (Task task : Task.PRIMARY) {
            long same = IntStream.range(0, posts.size())
                    .filter(i -> decision(int8.get(i), task).equals(decision(fp32.get(i), task)))
                    .count();
            System.out.printf("%s: %d of %d decisions agree%n", task.id(), same, posts.size());
            assertThat((double) same / posts.size()).as(task.id()).isGreaterThanOrEqualTo(0.98);
        }
    }

    private List<String> congress() throws IOException {
        var texts = new ArrayList<String>();
        try (var files = Files.newDirectoryStream(data.resolve("streams/congress"), "20*.psv.gz")) {
            for (Path file : files) {
                var reader = new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), UTF_8);
                try (var rows = CsvReader.builder().fieldSeparator('|').ofNamedCsvRecord(reader)) {
                    rows.forEach(row -> texts.add(row.getField("text")));
                }
            }
        }
        return texts;
    }

    private static List<Passage> sample(List<String> texts) {
        var shuffled = new ArrayList<>(texts.stream().sorted().toList());
        Collections.shuffle(shuffled, new Random(1));
        return Fixtures.passages(shuffled.subList(0, POSTS_PER_SOURCE));
    }

    private static List<String> decision(Scores scores, Task task) {
        return scores.signals().stream()
                .filter(signal -> signal.startsWith(task.id() + "."))
                .toList();
    }
}
