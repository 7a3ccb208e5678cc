package org.tidewatch.core.topic;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.place.PlaceSettings;

/** Says what is wrong with the code in a query's {@code place:} or {@code origin:}. */
final class PlaceTerms {
    private static final Pattern CODE = Pattern.compile("[A-Z]{2}(-[A-Z0-9-]{1,30})?");
    private static final int MOST_EXAMPLES = 3;

    private PlaceTerms() {}

    /** Whatever the settings are. A region that ISO lacks may be one of the team's own. */
    static Optional<String> problemWith(String code) {
        if (code.equals(Located.ANYWHERE)
                || (CODE.matcher(code).matches()
                        && Gazetteer.nameOf(Gazetteer.countryOf(code)).isPresent())) {
            return Optional.empty();
        }
        List<String> meant = code.isEmpty() ? List.of() : new PlaceFinder(PlaceSettings.NONE).stated(code);
        return Optional.of("'" + code + "' is no code of a country or a region; write "
                + (meant.isEmpty() ? "one such as AT or AT-7" : described(meant.get(meant.size() - 1))));
    }

    /** Takes a code that has no other problem. */
    static Optional<String> problemWith(String code, @Nullable PlaceSettings places) {
        if (places == null) {
            return Optional.of("places are not found here, so no post would match");
        }
        if (code.equals(Located.ANYWHERE) || places.nameOf(code).isPresent()) {
            return Optional.empty();
        }
        String country = Gazetteer.countryOf(code);
        String examples = Gazetteer.regionsOf(country).stream()
                .limit(MOST_EXAMPLES)
                .map(PlaceTerms::described)
                .collect(Collectors.joining(", "));
        return Optional.of("'%s' is no first-level region of %s, and none of your own%s"
                .formatted(code, described(country), examples.isEmpty() ? "" : "; among its regions are " + examples));
    }

    private static String described(String code) {
        return code + " (" + Gazetteer.nameOf(code).orElseThrow() + ")";
    }
}
