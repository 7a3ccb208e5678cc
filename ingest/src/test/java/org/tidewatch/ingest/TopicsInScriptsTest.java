package org.tidewatch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.topic.QueryMatcher;

/** Masks and words together, on small archives in several scripts. */
class TopicsInScriptsTest {
    private static final Path ARCHIVES = Path.of("src/test/resources/org/tidewatch/ingest/words");

    @ParameterizedTest
    @CsvSource(textBlock = """
            accents.csv,   depresión,  3
            accents.csv,   élysée,     2
            accents.csv,   إيران,      4
            case.csv,      yangın,     2
            case.csv,      straße,     3
            case.csv,      istanbul,   2
            hashtag.csv,   زلزال,      2
            hashtag.csv,   flood,      5
            zhmention.csv, 洪水,       0
            zhlink.csv,    洪水,       3
            zhpunct.csv,   上海,       1
            zhpunct.csv,   地震,       0
            styled.csv,    flood,      7
            styled.csv,    hochwasser, 2
            styled.csv,    *wasser,    3
            styled.csv,    killed,     0
            styled.csv,    コーヒー,   2
            """)
    void aTopicFindsItsPosts(String file, String query, int posts) throws IOException {
        assertThat(Files.readAllLines(ARCHIVES.resolve(file)).stream()
                        .skip(1)
                        .map(row -> Texts.passageOf(row.split(",", 3)[2], null))
                        .filter(QueryMatcher.of(query)::matches))
                .hasSize(posts);
    }
}
