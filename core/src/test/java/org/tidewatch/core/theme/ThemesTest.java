package org.tidewatch.core.theme;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class ThemesTest {
    private final InventedStream stream = new InventedStream();

    private static Theme onlyEmerging(Themes found) {
        assertThat(found.emerging()).hasSize(1);
        return found.emerging().get(0);
    }

    private static Theme named(Themes found, String word) {
        return found.themes().stream()
                .filter(theme -> theme.words().contains(word))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void ordinarySubjectsKeepTheirIdsAndStayQuietFromTheFirstDay() {
        var ids = new HashSet<String>();
        for (int day = 0; day < 10; day++) {
            Themes found = stream.close(List.of());
            assertThat(found.emerging()).isEmpty();
            assertThat(found.judged()).isEqualTo(day >= Themes.LEAST_DAYS);
            assertThat(found.themes()).hasSize(3);
            assertThat(named(found, "football").expectedAuthors() != null).isEqualTo(found.judged());
            ids.add(named(found, "football").id());
        }
        assertThat(ids).hasSize(1);
    }

    @Test
    void aNewNameIsFoundInPostsThatShareNothingElse() {
        stream.after(8);
        Theme theme = onlyEmerging(stream.close(stream.about(70, "the Zorvanyl is", "en", "")));
        assertThat(theme.words()).containsExactly("zorvanyl");
        assertThat(theme.authors()).isEqualTo(70);
        assertThat(theme.expectedAuthors()).isLessThan(3);
        assertThat(theme.isAlertAt(0.01)).isTrue();
        assertThat(theme.examples(5)).hasSize(5).allMatch(post -> post.text().contains("Zorvanyl"));
        assertThat(theme.mix().places()).containsExactly(new ThemeMix.Share("AT", 35, 70));
    }
}
