package org.tidewatch.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/** Which alerts in places are one episode, and where it is. */
class GroupingTest {
    private static final SeriesVersion VERSION = new SeriesVersion("heat", "heat", "UTC", "", "", "", "", "");
    private static final PlaceSettings PLACES = new PlaceSettings(
            null,
            Map.of(),
            Map.of(
                    "AT-WEST", new PlaceSettings.OwnRegion("Western Austria", List.of("AT-7", "AT-8"), null, List.of()),
                    "AT-LIENZ", new PlaceSettings.OwnRegion("Lienz", List.of(), "AT-7", List.of())));

    @Test
    void aRiseInARegionThatLiftsAllAroundItIsOneEpisodeInThatRegion() {
        List<Episode> episodes = episodesOf(
                general(1, 1000, 900),
                from("AT", 1, 600, 900),
                from("AT-WEST", 1, 150, 900),
                from("AT-7", 1, 100, 900));

        assertThat(placesOf(episodes)).containsExactly("posts from Tyrol (Austria)");
        assertThat(episodes.get(0).peak().place()).isEqualTo("AT-7");
        assertThat(Recipient.placesConcernedBy(episodes.get(0)))
                .containsExactlyInAnyOrder("general", "AT", "AT-WEST", "AT-7", "AT-LIENZ");
    }

    @Test
    void aTeamsOwnRegionIsTheSmallestPlaceWhenItExplainsTheRise() {
        assertThat(placesOf(episodesOf(from("AT-7", 1, 100, 200), from("AT-LIENZ", 1, 10, 190))))
                .containsExactly("posts from Lienz (Austria)");
    }

    @Test
    void aLargeRegionThatRoseAsMuchAsTheRestDoesNotExplainItsCountry() {
        List<Episode> episodes =
                episodesOf(general(1, 5000, 2000), from("AT", 1, 1000, 2000), from("AT-9", 1, 600, 1250));

        assertThat(placesOf(episodes)).containsExactly("posts from Austria");
        assertThat(Recipient.placesConcernedBy(episodes.get(0))).contains("AT", "AT-1");
    }

    @Test
    void aSmallPlaceDoesNotLendItsNameToAGeneralRise() {
        List<Episode> episodes = episodesOf(general(1, 1000, 2000), from("AT-7", 1, 10, 200));

        assertThat(placesOf(episodes)).containsExactly("");
        assertThat(episodes.get(0).peak().slice()).isEqualTo(Slice.ALL);
        assertThat(Recipient.placesConcernedBy(episodes.get(0)))
                .contains("AT-7")
                .doesNotContain("AT-9");
    }

    @Test
    void unrelatedPlacesHaveEpisodesOfTheirOwnAndHideNoGeneralRise() {
        List<Episode> episodes = episodesOf(
                from("AT-7", 1, 30, 60),
                from("AT-7", 2, 30, 60),
                from("IT", 2, 30, 60),
                general(3, 1000, 2000),
                from("AT-9", 4, 30, 60));

        assertThat(placesOf(episodes))
                .containsExactly("posts from Tyrol (Austria)", "posts from Italy", "", "posts from Vienna (Austria)");
        assertThat(episodes).extracting(Episode::id).doesNotHaveDuplicates();
    }

    @Test
    void aLocalRiseThatGrowsUntilItLiftsTheWholeStaysOneEpisode() {
        assertThat(placesOf(episodesOf(from("AT-7", 1, 100, 200), general(2, 1000, 900), from("AT-7", 2, 100, 900))))
                .containsExactly("posts from Tyrol (Austria)");
    }

    @Test
    void aNamedPlaceNeverExplainsAnOrigin() {
        Episode.Member named = member(Slice.ALL.with(Dimension.PLACE, "AT-7"), 1, 100, 900);

        assertThat(placesOf(episodesOf(from("AT", 1, 600, 900), named)))
                .containsExactly("posts that name Tyrol (Austria), and posts from Austria");
    }

    private static List<Episode> episodesOf(Episode.Member... alerts) {
        return Grouping.episodesOf("set", PLACES, List.of(alerts), new Rises(new InventedCounts()), 0);
    }

    private static List<String> placesOf(List<Episode> episodes) {
        return episodes.stream().map(episode -> Where.inWords(episode.where())).toList();
    }

    private static Episode.Member general(int day, int expected, int excess) {
        return member(Slice.ALL, day, expected, excess);
    }

    private static Episode.Member from(String code, int day, int expected, int excess) {
        return member(Slice.ALL.with(Dimension.ORIGIN, code), day, expected, excess);
    }

    private static Episode.Member member(Slice slice, int day, int expected, int excess) {
        Calendar calendar = VERSION.calendar();
        Bucket bucket = calendar.bucketOf(Grain.DAY, calendar.startOf(LocalDate.of(2024, 1, day)));
        double deviation = Math.sqrt(expected + 0.003 * expected * expected);
        return new Episode.Member(
                VERSION,
                slice,
                new Alert(
                        "posts",
                        bucket,
                        Alert.Unit.AUTHORS,
                        expected + excess,
                        expected,
                        0,
                        0,
                        expected + 5 * deviation,
                        excess / deviation));
    }
}
