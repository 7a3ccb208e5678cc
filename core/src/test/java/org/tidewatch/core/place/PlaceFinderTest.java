package org.tidewatch.core.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.place.PlaceSettings.OwnRegion;

class PlaceFinderTest {
    private final PlaceFinder finder = new PlaceFinder(PlaceSettings.NONE);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            de | Hitzewelle in Wien und Tirol | AT AT-9 AT-7
            en | Heatwave in Vienna | AT AT-9
            fr | Canicule à Vienne, en Autriche | AT AT-9
            de | Innsbrucks Kliniken sind voll | AT AT-7
            es | Inundaciones en Valencia, España | ES ES-VC
            it | Terremoto a Napoli | IT IT-72
            pt | Dengue em São Paulo | BR BR-SP
            nl | Storm boven Rotterdam | NL NL-ZH
            pl | Upał w Krakowie i w Niemczech | PL PL-12 DE
            ru | Жара в Москве и в Казахстане | RU RU-MOW KZ
            ar | فيضانات بالجزائر وفي المغرب | DZ MA
            ja | 大阪で熱中症が増えています | JP JP-27
            zh | 四川发生地震 | CN CN-SC
            en | #PrayForBoston | US US-MA
            en | #prayforboston | US US-MA
            en | #NewYork is flooded | US US-NY
            en | Overdoses rise in the U.S. and the UK | US GB
            en | Tornado in Paris, Texas | US US-TX
            en | Smoke over Portland, OR | US US-OR
            en | Flooding in Reading | GB GB-ENG
            en | Refugees in Jordan | JO
            en | Turkey closes schools | TR
            en | Measles Outbreak Closes Ohio Schools | US US-OH
            en | New Mexico is dry | US US-NM
            en | Ohio, Texas and Maine | US US-OH US-TX US-ME
            """)
    void findsNamedPlaces(String language, String text, String places) {
        assertThat(finder.namedIn(text, language)).containsExactly(places.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            en | Paris Hilton has a new show
            en | the turkey was dry
            en | Michael Jordan is the best
            en | Jordan called me
            en | Reading is fun. Nice day, Mobile phones off
            en | PLEASE HELP US NOW
            en | help us, or me, in time
            en | Hurricane Florence is coming
            en | The New York Times says so
            en | the Atlanta Falcons won again, and flew home with Air Canada
            en | Shops on Oxford Street
            en | A drought in South America
            de | Das Essen war gut, die Halle voll
            es | Ganamos una victoria para todos
            ja | タイムラインを見た。日本語で書く
            ar | صلاة الليل
            en | @user https://link
            """)
    void prefersNoAnswerToAGuess(String language, String text) {
        assertThat(finder.namedIn(text, language)).isEmpty();
    }

    @Test
    void theHomeCountrySettlesATie() {
        String text = "Flu in Cambridge";
        assertThat(finder.namedIn(text, "en")).isEmpty();
        assertThat(at("GB").namedIn(text, "en")).containsExactly("GB", "GB-ENG");
        assertThat(at("US").namedIn(text, "en")).containsExactly("US", "US-MA");
        assertThat(at("US").namedIn("Flu in Paris", "en")).containsExactly("FR", "FR-IDF");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            at | AT
            AUT | AT
            at-7 | AT AT-7
            Tirol | AT AT-7
            47.26, 11.39 | AT AT-7
            ÜT: -33.87,151.21 | AU AU-NSW
            innsbruck, österreich | AT AT-7
            Eisenstadt | AT AT-1
            Hope |
            Austin, TX | US US-TX
            Reading | GB GB-ENG
            Wien / Graz | AT
            London & New York |
            somewhere over the rainbow |
            0.0, -30.0 |
            """)
    void findsAnOrigin(String value, String places) {
        assertThat(String.join(" ", finder.stated(value))).isEqualTo(places == null ? "" : places);
    }

    @Test
    void aBareCodeIsARegionOfTheHomeCountryFirst() {
        assertThat(finder.stated("CA")).containsExactly("CA");
        assertThat(at("US").stated("CA")).containsExactly("US", "US-CA");
    }

    @Test
    void aTeamAddsRegionsAndAliases() {
        var own = new PlaceFinder(new PlaceSettings(
                "AT",
                Map.of("Ländle", "AT-8"),
                Map.of(
                        "AT-WEST", new OwnRegion("Westösterreich", List.of("AT-7", "AT-8"), null, List.of()),
                        "AT-OBERLAND",
                                new OwnRegion("Tiroler Oberland", List.of(), "AT-7", List.of("Imst", "Landeck")))));
        assertThat(own.namedIn("Grippe im ländle", "de")).containsExactly("AT", "AT-8", "AT-WEST");
        assertThat(own.namedIn("Grippe in Imst", "de")).containsExactly("AT", "AT-7", "AT-OBERLAND", "AT-WEST");
        assertThat(own.stated("AT-OBERLAND")).contains("AT-7", "AT-OBERLAND");
        assertThat(own.fingerprint()).isNotEqualTo(at("AT").fingerprint());
    }

    @Test
    void aWrongCodeInTheSettingsIsNamed() {
        assertThatThrownBy(() -> at("Austria")).hasMessageContaining("'Austria' is no ISO code");
        assertThatThrownBy(() -> new PlaceSettings(null, Map.of("Ländle", "AT-88"), Map.of()))
                .hasMessageContaining("'AT-88'");
        assertThatThrownBy(() -> new PlaceSettings(
                        null, Map.of(), Map.of("AT-7", new OwnRegion("West", List.of(), null, List.of()))))
                .hasMessageContaining("ISO does not use");
    }

    @Test
    void anyTextGivesKnownCodesWithTheirCountries() {
        String[] parts =
                "in|à|#|_|, |. | | | |Paris|TX|US|New|York|Jordan|Dr|東京|市|タイ|ال|مصر|للجزائر|😀|İ|ß|\u200B|@user|("
                        .split("\\|");
        var random = new Random(21);
        for (int i = 0; i < 20_000; i++) {
            var text = new StringBuilder();
            random.ints(random.nextInt(8), 0, parts.length).forEach(part -> text.append(parts[part]));
            List<String> places = i % 2 == 0
                    ? finder.namedIn(text.toString(), i % 4 == 0 ? "en" : null)
                    : finder.ofProfile(text.toString(), null);
            assertThat(places)
                    .as(text.toString())
                    .allMatch(code -> Gazetteer.nameOf(code).isPresent() && places.contains(Gazetteer.countryOf(code)));
        }
    }

    /** Each would be very slow if every mention looked through the whole text or word. */
    @ParameterizedTest
    @CsvSource({"'we flew with Air Canada and ', en, ''", "四川, zh, CN CN-SC", "Boston, en, US US-MA"})
    void aTextMayHaveAnyNumberOfNames(String part, String language, String places) {
        assertThat(String.join(" ", finder.namedIn("so #" + part.repeat(50_000), language)))
                .isEqualTo(places);
    }

    private static PlaceFinder at(String home) {
        return new PlaceFinder(new PlaceSettings(home, Map.of(), Map.of()));
    }
}
