package org.tidewatch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;

class ArchiveLanguagesTest {
    private final ArchiveLanguages languages = new ArchiveLanguages();

    @Test
    void aLanguageNeedsAShareOrABusyDayAndTenAuthors() {
        add("en", 10_000, 500, 100);
        add("es", 150, 50, 100);
        add("de", 70, 70, 1);
        add("fi", 70, 70, 100);
        add("tr", 500, 9, 100);
        add(null, 500, 500, 100);
        assertThat(languages.withSeries()).containsExactly("de", "en", "es");
    }

    @Test
    void anArchiveInOneLanguageHasNoSeriesForIt() {
        add("de", 1000, 500, 10);
        add("nl", 3, 3, 10);
        assertThat(languages.withSeries()).isEmpty();
    }

    private void add(String language, int posts, int authors, int days) {
        for (int i = 0; i < posts; i++) {
            long time = Duration.ofDays(i % days).toMillis();
            languages.note(new Post(
                    language + i,
                    0,
                    "a" + i % authors,
                    time,
                    PostEvent.ARCHIVED,
                    "text",
                    language,
                    false,
                    "p",
                    "s",
                    null,
                    null,
                    null,
                    null));
        }
    }
}
