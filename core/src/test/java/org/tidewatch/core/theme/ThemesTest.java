package org.tidewatch.core.theme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Measures;

class ThemesTest {
    private final InventedStream stream = new InventedStream();

    private static Theme onlyEmerging(Themes found) {
        assertThat(found.emerging()).extracting(Theme::words).hasSize(1);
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
        assertThat(theme.isAlertAt(0.005)).isTrue();
        assertThat(theme.isAlertAt(1e-9)).isFalse();
        assertThat(theme.examples(5)).hasSize(5).allMatch(post -> post.text().contains("Zorvanyl"));
        assertThat(theme.mix().places()).containsExactly(new ThemeMix.Share("AT", 35, 70));
    }

    @Test
    void aThemeOfUnscoredPostsEmergesOnceAndIsFollowedWhileItLasts() {
        stream.after(8);
        Theme first = onlyEmerging(stream.close(stream.about(40, "ang mga zorvanyl", "tl", null)));
        for (int day = 0; day < 14; day++) {
            Themes later = stream.close(stream.about(40, "ang mga zorvanyl", "tl", null));
            assertThat(later.emerging()).isEmpty();
            assertThat(named(later, "zorvanyl").id()).isEqualTo(first.id());
        }
        assertThat(onlyEmerging(stream.close(stream.about(25, "quellax", "tl", null)))
                        .id())
                .isNotEqualTo(first.id());
    }

    @Test
    void aThemeEmergesAgainWhenItGrowsSeveralFold() {
        stream.after(8);
        Theme first = onlyEmerging(stream.close(stream.about(14, "zorvanyl", "en", "")));
        assertThat(onlyEmerging(stream.close(stream.about(120, "zorvanyl", "en", "")))
                        .id())
                .isEqualTo(first.id());
    }

    @Test
    void oneEventInSeveralLanguagesIsOneThemeWithNoStopWords() {
        stream.after(8);
        var posts = new ArrayList<>(stream.about(25, "il terremoto della #Emilia", "it", "quake"));
        posts.addAll(stream.about(20, "это землетрясение было", "ru", "quake"));
        posts.addAll(stream.about(15, "an earthquake near San Felice", "en", "quake"));
        posts.addAll(stream.about(5, "het beeft", "nl", "quake"));
        Theme theme = onlyEmerging(stream.close(posts));
        assertThat(theme.posts()).isEqualTo(65);
        assertThat(theme.words())
                .containsExactlyInAnyOrder("terremoto", "#emilia", "землетрясение", "earthquake", "san felice");
        assertThat(theme.mix().languages()).extracting(ThemeMix.Share::name).containsExactly("it", "ru", "en");
    }

    @Test
    void chineseAndJapaneseNamesAreWhole() {
        stream.after(8);
        var posts = new ArrayList<>(stream.about(30, "これはニタゼンです", "ja", null));
        posts.addAll(stream.about(30, "我的依托咪酯是", "zh", null));
        assertThat(stream.close(posts).emerging())
                .extracting(Theme::words)
                .containsExactlyInAnyOrder(List.of("ニタゼン"), List.of("依托咪酯"));
    }

    @Test
    void aMeaningWithNoCommonWordEmergesUnnamed() {
        stream.after(8);
        Theme theme = onlyEmerging(stream.close(stream.about(60, "", "en", "outage")));
        assertThat(theme.posts()).isEqualTo(60);
        assertThat(theme.words()).isEmpty();
    }

    @Test
    void concernRanksBeforeStrengthAndNeverRestsOnFewAuthors() {
        stream.after(8);
        var posts = new ArrayList<>(stream.about(90, "concert", "en", "music"));
        posts.addAll(stream.about(9, "concert", "en", "music", Measures.SUICIDE_RELATED));
        posts.addAll(stream.about(40, "storm", "en", "storm", "emotion.fear"));
        posts.addAll(stream.about(25, "bridge", "en", "bridge", Measures.SUICIDE_RELATED));
        List<Theme> emerging = stream.close(posts).emerging();
        assertThat(emerging)
                .extracting(theme -> theme.rank() + " " + theme.words())
                .containsExactly("1 [bridge]", "2 [storm]", "3 [concert]");
        assertThat(emerging.get(1).mix().signals()).containsExactly(new ThemeMix.Share("emotion.fear", 40, 40));
        assertThat(emerging.get(2).mix().signals()).isEmpty();
    }

    @Test
    void whereThereIsNewsEveryDayAnAlertTakesMoreOrAConcern() {
        stream.after(4);
        for (int day = 0; day < 6; day++) {
            stream.close(stream.about(60, "news" + day, "en", ""));
        }
        var posts = new ArrayList<>(stream.about(45, "parade", "en", ""));
        posts.addAll(stream.about(45, "storm", "en", "", "emotion.fear"));
        posts.addAll(stream.about(120, "coronation", "en", ""));
        assertThat(stream.close(posts).emerging())
                .hasSize(3)
                .filteredOn(theme -> theme.isAlertAt(0.01))
                .flatExtracting(Theme::words)
                .containsExactly("storm", "coronation");
    }

    @Test
    void copiesOneAccountAndNineAuthorsMakeNoTheme() {
        stream.after(8);
        var posts = new ArrayList<>(
                InventedStream.changed(stream.about(200, "coin", "en", "coin"), post -> "bot", ThemePost::text));
        posts.addAll(InventedStream.changed(
                stream.about(200, "", "en", "prize"),
                ThemePost::authorKey,
                post -> "Win a free phone, enter contest " + post.time() + "!"));
        posts.addAll(stream.about(9, "zorvanyl", "en", "drug"));
        Themes found = stream.close(posts);
        assertThat(found.emerging()).isEmpty();
        assertThat(found.themes())
                .flatExtracting(Theme::words)
                .containsExactlyInAnyOrder("football", "recipe", "election");
    }

    @Test
    void withNoAuthorsANameNeedsThirtyTexts() {
        stream.after(8);
        List<ThemePost> posts =
                InventedStream.with(stream.about(29, "quellax", "en", ""), stream.about(30, "zorvanyl", "en", ""));
        assertThat(onlyEmerging(stream.close(InventedStream.changed(posts, post -> null, ThemePost::text)))
                        .words())
                .containsExactly("zorvanyl");
    }

    @Test
    void aWeeklyShowStaysQuietWithNewGuestsAndInItsHour() {
        for (String guest : List.of("anna", "anna", "boris", "carla")) {
            stream.after(6);
            List<ThemePost> show = stream.about(60, "#QuizNight " + guest, "en", "show");
            if (stream.day > Past.WEEK) {
                var hour = ThemePeriod.partOf(stream.period().date(), ZoneOffset.UTC);
                assertThat(Themes.find(hour, show, stream.history).emerging()).isEmpty();
                assertThat(stream.close(show).emerging()).isEmpty();
            } else {
                onlyEmerging(stream.close(show));
            }
        }
    }

    @Test
    void anHourIsJudgedAgainstTheSameHoursAndKeepsItsIdForTheDay() {
        for (int day = 0; day < 8; day++) {
            stream.close(InventedStream.with(stream.ordinary(500), stream.about(30, "lunch", "en", "lunch")));
        }
        List<ThemePost> noon = InventedStream.with(
                stream.about(30, "lunch", "en", "lunch"), stream.about(25, "zorvanyl", "en", "drug"));
        Themes hour = Themes.find(ThemePeriod.partOf(stream.period().date(), ZoneOffset.UTC), noon, stream.history);
        assertThat(onlyEmerging(hour).words()).containsExactly("zorvanyl");
        assertThat(hour.history().lastDay()).isEqualTo(stream.history.lastDay());

        assertThat(Themes.find(stream.period(), noon, stream.history).emerging())
                .as("a day on which only noon was collected")
                .flatExtracting(Theme::words)
                .containsExactly("zorvanyl");

        stream.history = hour.history();
        Themes day = stream.close(InventedStream.with(noon, stream.about(20, "zorvanyl pills", "en", "drug")));
        assertThat(onlyEmerging(day).id()).isEqualTo(onlyEmerging(hour).id());
    }

    @Test
    void moreVolumeAndMissingDaysAreNoNews() {
        stream.after(8);
        assertThat(stream.closeOnly(stream.ordinary(3000)).emerging()).isEmpty();
        assertThat(stream.closeOnly(List.of()).themes()).isEmpty();
        stream.day += 10;
        assertThat(stream.close(List.of()).emerging()).isEmpty();
        stream.day += ThemeHistory.DAYS;
        assertThat(stream.close(stream.about(70, "zorvanyl", "en", "")).judged())
                .isFalse();
    }

    @Test
    void aTopicThatWasEmptyCanHaveAnEmergingTheme() {
        for (int day = 0; day < 8; day++) {
            stream.closeOnly(List.of());
        }
        assertThat(onlyEmerging(stream.closeOnly(stream.about(70, "zorvanyl", "en", "drug")))
                        .words())
                .containsExactly("zorvanyl");
    }

    @Test
    void aNewEncoderRaisesNothing() {
        stream.after(8);
        stream.history = stream.history.withoutMeaning();
        for (int day = 0; day < 5; day++) {
            assertThat(stream.close(stream.about(60, "", "en", "what the old one did not group"))
                            .emerging())
                    .isEmpty();
        }
    }

    @Test
    void neitherTheOrderOfPostsNorStoringTheHistoryChangesAnything() {
        ThemeHistory stored = ThemeHistory.EMPTY;
        for (int day = 0; day < 6; day++) {
            var posts = new ArrayList<>(
                    InventedStream.with(stream.ordinary(200), stream.about(day * 8, "news" + day, "en", "news" + day)));
            ThemePeriod period = stream.period();
            Themes inOrder = stream.closeOnly(posts);
            Collections.shuffle(posts, new Random(day));
            Themes shuffled = Themes.find(period, posts, ThemeHistory.fromBytes(stored.toBytes()));
            assertThat(shuffled.themes()).isEqualTo(inOrder.themes());
            assertThat(shuffled.history().toBytes()).isEqualTo(inOrder.history().toBytes());
            stored = shuffled.history();
        }
    }

    @Test
    void theHistoryStopsGrowingAndRefusesWhatItCannotRead() {
        int bytes = stream.after(ThemeHistory.DAYS + 2).history.toBytes().length;
        byte[] later = stream.after(ThemeHistory.DAYS).history.toBytes();
        assertThat((double) later.length).isLessThan(1.05 * bytes);
        assertThat(new String(later, StandardCharsets.ISO_8859_1)).doesNotContain("football", "author");

        stream.day--;
        assertThatThrownBy(() -> stream.close(List.of())).hasMessageContaining("already holds");
        assertThatThrownBy(() -> ThemeHistory.fromBytes(Arrays.copyOf(later, 900)))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> ThemeHistory.fromBytes(new byte[0])).hasMessageContaining("damaged");
        later[3] = 2;
        assertThatThrownBy(() -> ThemeHistory.fromBytes(later)).hasMessageContaining("newer Tidewatch");
    }
}
