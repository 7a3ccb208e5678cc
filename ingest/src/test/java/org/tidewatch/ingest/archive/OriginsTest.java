package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Unreadable;
import org.tidewatch.ingest.push.FlatPosts;

class OriginsTest {
    private static final PlaceFinder FINDER = new PlaceFinder(PlaceSettings.NONE);
    private static final String POST =
            "\"id\":\"1\",\"created_at\":\"2024-03-01T10:00:00Z\",\"text\":\"Rain in Spain\"";

    private static String originOf(Item item) {
        return String.join(" ", ((Item.RawPost) item).whereabouts().resolvedBy(FINDER, "en"));
    }

    private static String originIn(Read read) {
        assertThat(read.items()).hasSize(1);
        return originOf(read.items().get(0));
    }

    private static String table(String columns, String cells) {
        return "created_at,text," + columns + "\n2024-03-01T10:00:00Z,Rain in Spain," + cells + "\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            region                 | AT-7                         | AT AT-7
            Region                 | Tirol                        | AT AT-7
            region                 | north                        | ``
            region                 | West                         | ``
            tweet_location         | "Boston, MA"                 | US US-MA
            user_location          | the moon                     | ``
            user_location          | ME                           | ``
            location               | AT-7                         | AT AT-7
            country                | Georgia                      | GE
            country                | NA                           | ``
            country                | Österreich                   | AT
            country,state          | US,CA                        | US US-CA
            country,region         | USA,Georgia                  | US US-GA
            country,city           | DE,Innsbruck                 | DE
            state                  | GA                           | ``
            latitude,longitude     | 47.26,11.39                  | AT AT-7
            lat,long               | "47,26","11,39"              | AT AT-7
            lat,long               | 0,0                          | ``
            lat,long               | 4.726E+01,1.139e1            | AT AT-7
            lat,long               | 947.26,11.39                 | ``
            lat,lon,user_location  | 47.26,11.39,London           | AT AT-7
            lat,lon,user_location  | ,,Munich                     | DE DE-BY
            tweet_coord            | "[47.26, 11.39]"             | AT AT-7
            coordinates            | "11.39,47.26"                | ``
            coordinates            | "{'type': 'Point', 'coordinates': [11.39, 47.26]}" | AT AT-7
            place                  | "{'full_name': 'Paris, TX', 'country_code': 'US'}" | US US-TX
            geo.country_code,author.location | AT,Munich          | AT
            """)
    void columnsAreFoundByTheirUsualNames(String columns, String cells, String origin) {
        assertThat(originIn(Read.text(table(columns, cells)))).isEqualTo(origin);
    }

    @Test
    void aNamedColumnReplacesTheUsualOnes() {
        String table = table("country,Land,y,x", "DE,Steiermark,47.26,11.39");
        var pair = new ReadOptions(Map.of(Field.LATITUDE, "y", Field.LONGITUDE, "x"), null, ZoneOffset.UTC, null, true);

        assertThat(originIn(Read.text(table, Read.naming(Field.ORIGIN, "land"))))
                .isEqualTo("AT AT-6");
        assertThat(originIn(Read.text(table, pair))).isEqualTo("AT AT-7");
        assertThat(originIn(Read.text("{" + POST + ",\"a\":{\"b\":\"AT-7\"}}", Read.naming(Field.ORIGIN, "a.b"))))
                .isEqualTo("AT AT-7");
        assertThatThrownBy(() -> Read.text(table, Read.naming(Field.ORIGIN, "town")))
                .hasMessageContaining("names 'town'");
        assertThatThrownBy(() -> Read.naming(Field.LATITUDE, "y")).hasMessageContaining("go together");
    }

    @Test
    void aColumnMayBeBothTheSplitAndTheOrigin() {
        Read read = Read.text(table("region", "Tirol"), Read.naming(Field.SPLIT, "region"));

        assertThat(read.posts().get(0).split()).isEqualTo("Tirol");
        assertThat(originIn(read)).isEqualTo("AT AT-7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "user":{"id_str":"2","location":"Munich"},"place":null,"coordinates":null | DE DE-BY
            "user":{"location":"Munich"},"geo":{"coordinates":[47.26,11.39]},"coordinates":{"coordinates":[11.39,47.26]} | AT AT-7
            "user":{"location":"Munich"},"place":{"name":"Portland","full_name":"Portland, ME","country_code":"US"} | US US-ME
            "place":{"place_type":"city","full_name":"Xyzzy","country_code":"AT","bounding_box":{"coordinates":[[[11.3,47.2],[11.3,47.3],[11.5,47.3],[11.5,47.2]]]}} | AT AT-7
            "place":{"place_type":"country","full_name":"Austria","country_code":"AT","bounding_box":{"coordinates":[[[9.5,46.4],[9.5,49.0],[17.2,49.0],[17.2,46.4]]]}} | AT
            "user":{"location":""},"retweeted_status":{"text":"Rain","user":{"location":"Munich"},"place":{"country_code":"AT"}} | ``
            "author":{"location":"Munich"},"geo":{"place_id":"p","country_code":"AT","full_name":"Graz, Österreich"} | AT AT-6
            """)
    void aTweetsGeotagGoesBeforeItsAuthorsProfile(String fields, String origin) {
        assertThat(originIn(Read.text("{\"id_str\":\"1\"," + POST + "," + fields + "}")))
                .isEqualTo(origin);
    }

    @Test
    void theLayoutOfJsonNamesTheFieldsOfAnOrigin() {
        String post = "{" + POST + ",\"region\":\"AT-7\",\"user\":{\"location\":\"Graz\"}}";

        assertThat(Read.text(post).layouts().get(0).columns()).containsEntry(Field.ORIGIN, "region, user.location");
        assertThat(Read.text(post, Read.naming(Field.ORIGIN, "region"))
                        .layouts()
                        .get(0)
                        .columns())
                .containsEntry(Field.ORIGIN, "region");
    }

    @Test
    void aPageOfVersionTwoKeepsPlacesAndAuthorsBesideItsTweets() {
        Read read = Read.text("""
                {"data":[{%1$s,"author_id":"7","geo":{"place_id":"p"}},{%1$s,"author_id":"7"},{%1$s,"author_id":"8"}],\
                "includes":{"users":[{"id":"7","location":"Munich"},{"id":"8"}],\
                "places":[{"id":"q","country_code":"FR"},{"id":"p","country_code":"AT","place_type":"city","geo":{"bbox":[11.3,47.2,11.5,47.3]}}]}}
                """.formatted(POST));

        assertThat(read.posts()).map(OriginsTest::originOf).containsExactly("AT AT-7", "DE DE-BY", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "region":"AT-7"                                 | AT AT-7
            "place":"Innsbruck"                             | AT AT-7
            "country":"at","region":7                       | AT AT-7
            "location":"AT"                                 | AT
            "location":{"lat":47.26,"lon":11.39}            | AT AT-7
            "latitude":47.26,"longitude":"11.39"            | AT AT-7
            "coordinates":[11.39,47.26]                     | AT AT-7
            "coordinates":"47.26, 11.39"                    | AT AT-7
            "region":["AT"],"country":{},"place":true       | ``
            """)
    void aPushedPostSaysItsOrigin(String fields, String origin) throws Unreadable {
        assertThat(originOf(new FlatPosts("own", null).decode("{" + POST + "," + fields + "}", Instant.EPOCH)))
                .isEqualTo(origin);
    }
}
