package org.tidewatch.core.place;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a spelling may stand for.
 *
 * @param code the place's; empty for a word that is no place
 * @param size ten times the power of ten of the place's population
 * @param needs for each of {@link #LANGUAGES} and then for any other, the digit of a {@link Need}
 */
record Meaning(Role role, String code, int size, String needs) {
    static final List<String> LANGUAGES =
            List.of("ar", "de", "en", "es", "fr", "it", "ja", "nl", "pl", "pt", "ru", "zh");

    private static final Need[] NEEDS = Need.values();

    enum Role {
        COUNTRY,
        REGION,
        TOWN,
        /** Counts only in capitals. */
        ABBREVIATION,
        /** Holds a place's name and is something else, as the New York Times is. */
        NO_PLACE,
        /** A cue such as "in". */
        BEFORE,
        /** A cue such as "county". */
        AFTER,
        /** Comes before the name of a person or a storm. */
        TITLE,
        STREET,
        GIVEN,
        ORDINARY;

        boolean isName() {
            return compareTo(NO_PLACE) <= 0;
        }
    }

    /** What a text must show before the spelling counts as the place. */
    enum Need {
        NOTHING,
        CAPITAL,
        /** A capital, and a cue or another place in the same region. */
        CUE,
        /** A capital, and its region or country right after it. */
        PAIR,
        NEVER
    }

    /** One of a team's own names, which goes before any other meaning. */
    static Meaning own(String code) {
        return new Meaning(Role.TOWN, code, 100, "0".repeat(LANGUAGES.size() + 1));
    }

    /** The place of a language in {@link #needs}. */
    static int columnOf(@Nullable String language) {
        int column = language == null ? -1 : LANGUAGES.indexOf(language);
        return column < 0 ? LANGUAGES.size() : column;
    }

    Need need(int column) {
        return NEEDS[needs.charAt(column) - '0'];
    }

    boolean mayNeedNothing() {
        return needs.indexOf('0') >= 0;
    }

    boolean isInCountryOf(String place) {
        return code.regionMatches(0, place, 0, 2);
    }

    /** Whether it may stand after a town, as the Texas of "Paris, Texas". */
    boolean contains(Meaning town) {
        return role != Role.TOWN
                && !code.isEmpty()
                && (code.length() == 2 ? town.isInCountryOf(code) : code.equals(town.code));
    }
}
