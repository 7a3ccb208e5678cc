package org.tidewatch.ingest.archive.draft;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.Table;

/** Gathers one post's {@link Whereabouts} from its columns or JSON fields. A value that cannot be read is no origin, and no fault. */
public final class OriginParts {
    /** What a column holds, with its usual names. A nested JSON field has an underscore for each dot. */
    public enum Part {
        COUNTRY(
                "country_code country place_country_code place_country geo_country_code geo_country location_country countrycode place_countrycode"),
        LATITUDE(
                "latitude lat geo_lat geo_latitude location_lat location_latitude coordinates_lat coordinates_latitude"),
        LONGITUDE(
                "longitude lon lng long geo_lon geo_lng geo_longitude location_lon location_lng location_longitude coordinates_lon coordinates_lng coordinates_longitude"),
        /** Longitude and latitude. As plain text, a pair in such a column may be in either order, and is not read. */
        GEO_JSON("coordinates coordinates_coordinates geo_coordinates_coordinates location_coordinates"),
        /** Latitude and longitude. */
        PAIR("tweet_coord lat_lon lat_lng latlon latlng"),
        REGION("origin region_code region location_region"),
        /** Its codes mean something only in a known country: GA is not Gabon. */
        STATE("state_code state province location_state"),
        PLACE(
                "place_full_name place_fullname geo_full_name place place_name geo_name city location_city location_name"),
        PLACE_TYPE("place_place_type place_type geo_place_type"),
        /** The corners of a geotag's place, each as longitude and latitude. */
        BOX("place_bounding_box_coordinates geo_geo_bbox"),
        PROFILE("user_location author_location tweet_location profile_location userlocation account_location location");

        private final String names;

        Part(String names) {
            this.names = names;
        }

        public List<String> names() {
            return List.of(StringUtils.split(names));
        }
    }

    private static final int LONGEST_VALUE = 2_000;
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,3}(?:\\.\\d{1,20})?(?:[eE][-+]?\\d{1,2})?");
    private static final Pattern REGION_CODE = Pattern.compile("[A-Z]{2}-[A-Z0-9-]{1,30}");
    private static final Set<String> SMALL_PLACES = Set.of("city", "neighborhood", "poi");
    private static final List<String> PRINTED_NAMES = List.of("full_name", "fullName", "name");

    private final Map<Part, String> values = new EnumMap<>(Part.class);
    private final Map<Part, Integer> ranks = new EnumMap<>(Part.class);

    /** The part that the user's column of a field holds. A profile stays one, where ME and IN are no codes. */
    public static Map<Part, String> namedIn(Map<Field, String> columns) {
        var named = new EnumMap<Part, String>(Part.class);
        columns.forEach((field, name) -> {
            if (field == Field.LATITUDE || field == Field.LONGITUDE) {
                named.put(field == Field.LATITUDE ? Part.LATITUDE : Part.LONGITUDE, name);
            } else if (field == Field.ORIGIN) {
                Part part = Stream.of(Part.COUNTRY, Part.STATE, Part.PAIR, Part.PROFILE)
                        .filter(usual -> usual.names().contains(Table.columnName(name)))
                        .findFirst()
                        .orElse(Part.REGION);
                named.put(part, name);
            }
        });
        return named;
    }

    /** Of a part's values that are filled, the one of the lowest rank counts: that is the place of its name in {@link Part#names}. */
    public void put(Part part, int rank, @Nullable String cell) {
        String value = Drafts.filled(cell);
        if (value != null && value.length() <= LONGEST_VALUE && rank < ranks.getOrDefault(part, Integer.MAX_VALUE)) {
            values.put(part, value);
            ranks.put(part, rank);
        }
    }

    public Whereabouts whereabouts() {
        if (values.isEmpty()) {
            return Whereabouts.NONE;
        }
        String country = values.get(Part.COUNTRY);
        String place = values.get(Part.PLACE);
        if (place != null && PrintedObjects.recognises(place)) {
            country = country != null ? country : PrintedObjects.valueIn(place, List.of("country_code", "countryCode"));
            place = PrintedObjects.valueIn(place, PRINTED_NAMES);
        }
        String state = values.get(Part.STATE);
        String profile = values.get(Part.PROFILE);
        List<String> stated = Stream.of(
                        values.get(Part.REGION),
                        state != null && state.length() <= 3 && country == null ? null : state,
                        place,
                        profile != null && REGION_CODE.matcher(profile).matches() ? profile : null)
                .filter(Objects::nonNull)
                .toList();
        Whereabouts.Point point = point();
        // A shop's or a park's name says less than its position.
        boolean spot = point == null && "poi".equals(values.get(Part.PLACE_TYPE));
        return new Whereabouts(country, spot ? centre() : point, stated, centre(), profile);
    }

    private Whereabouts.@Nullable Point point() {
        String latitude = values.getOrDefault(Part.LATITUDE, "").replace(',', '.');
        String longitude = values.getOrDefault(Part.LONGITUDE, "").replace(',', '.');
        if (NUMBER.matcher(latitude).matches() && NUMBER.matcher(longitude).matches()) {
            return pointAt(Double.parseDouble(latitude), Double.parseDouble(longitude));
        }
        double[] pair = numbersIn(Part.PAIR);
        if (pair.length == 2) {
            return pointAt(pair[0], pair[1]);
        }
        pair = values.getOrDefault(Part.GEO_JSON, "").contains("[") ? numbersIn(Part.GEO_JSON) : new double[0];
        return pair.length == 2 ? pointAt(pair[1], pair[0]) : null;
    }

    /** The centre of a state or a country says nothing of the region. */
    private Whereabouts.@Nullable Point centre() {
        double[] corners =
                SMALL_PLACES.contains(values.getOrDefault(Part.PLACE_TYPE, "")) ? numbersIn(Part.BOX) : new double[0];
        if (corners.length < 4) {
            return null;
        }
        int opposite = corners.length >= 8 ? 4 : 2;
        return pointAt((corners[1] + corners[opposite + 1]) / 2, (corners[0] + corners[opposite]) / 2);
    }

    private double[] numbersIn(Part part) {
        return NUMBER.matcher(values.getOrDefault(part, ""))
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }

    /** Files write two zeros for no position. */
    private static Whereabouts.@Nullable Point pointAt(double latitude, double longitude) {
        boolean real = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude != 0 || longitude != 0);
        return real ? new Whereabouts.Point(latitude, longitude) : null;
    }
}
