package org.tidewatch.core.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.DimensionValue;
import org.tidewatch.core.signal.Passage;

class PlaceQueryTest {
    private static final List<DimensionValue> NAMES_TYROL_FROM_GERMANY = List.of(
            new DimensionValue("place", Located.ANYWHERE),
            new DimensionValue("place", "AT"),
            new DimensionValue("place", "AT-7"),
            new DimensionValue("origin", Located.ANYWHERE),
            new DimensionValue("origin", "DE"));

    @ParameterizedTest
    @CsvSource(textBlock = """
            flood place:AT,          true,  false
            place:at-7,              true,  false
            place:AT-9,              false, false
            place:DE,                false, false
            origin:DE,               true,  false
            origin:AT,               false, false
            origin:*,                true,  false
            flood NOT place:*,       false, true
            rain OR place:AT,        true,  false
            """)
    void namedPlacesAndOriginsAreAskedForApart(String query, boolean placed, boolean unplaced) {
        var matcher = QueryMatcher.of(query);
        var flood = new Passage("flood", "en");

        assertThat(matcher.matching(flood, NAMES_TYROL_FROM_GERMANY).get(0)).isEqualTo(placed);
        assertThat(matcher.matching(flood, List.of()).get(0)).isEqualTo(unplaced);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            place:XX      | write one such as AT or AT-7
            place:        | write one such as AT or AT-7
            place:Vienna  | write AT-9
            origin:UK     | write GB
            origin:AUT    | write AT
            place:AT-77   | no first-level region of AT
            place:AT-WEST | none of your own
            """)
    void anUnknownCodeIsRefused(String query, String cause) {
        assertThatThrownBy(() -> Query.parse("flood " + query, PlaceSettings.NONE))
                .isInstanceOf(QueryFault.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aTeamsOwnRegionIsKnownOnlyWherePlacesAreFound() {
        var west = new PlaceSettings.OwnRegion("West", List.of("AT-7", "AT-8"), null, List.of());

        assertThat(Query.parse("place:AT-WEST", new PlaceSettings(null, Map.of(), Map.of("AT-WEST", west)))
                        .asksForPlaces())
                .isTrue();
        assertThatThrownBy(() -> Query.parse("place:AT", null)).hasMessageContaining("not found here");
    }

    @Test
    void xIsAskedForTheWordsAloneAndTheScorerForNoPlace() {
        assertThat(StreamRules.of(Map.of("flood", "flood place:AT"))).containsExactly("flood");
        assertThatThrownBy(() -> StreamRules.of(Map.of("flood", "flood OR place:AT")))
                .hasMessageContaining("cannot be asked of X");
        assertThatThrownBy(() -> QueryMatcher.ofText("flood NOT origin:AT")).hasMessageContaining("cannot be limited");
    }
}
