package org.tidewatch.core.place;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.Meaning.Need;
import org.tidewatch.core.place.Meaning.Role;

/** Decides which of one text's mentions are places, and which places. A close contest gives no answer. */
final class MentionResolver {
    // These are added to a meaning's size, in which ten stands for ten times the people.
    private static final int IS_COUNTRY = 7;
    private static final int SPEAKS_THE_LANGUAGE = 6;
    private static final int IS_HOME = 13;
    private static final int COUNTRY_IS_NAMED = 10;
    private static final int REGION_IS_NAMED = 20;
    /** The lead that settles a contest: three times the people. */
    private static final int CLEAR_LEAD = 5;

    private static final int LEAST_SIZE_IN_HASHTAG = 57;

    private final MentionContext context;
    private final @Nullable String language;
    private final int column;
    private final @Nullable String home;
    private final boolean profile;
    private final Set<String> paired = new LinkedHashSet<>();

    /** In a {@code profile}'s location, a name that stands alone needs no capital or cue. */
    MentionResolver(MentionContext context, @Nullable String language, @Nullable String home, boolean profile) {
        this.context = context;
        this.language = language;
        this.column = Meaning.columnOf(language);
        this.home = home;
        this.profile = profile;
    }

    /** The most exact code of each place. */
    Set<String> resolve(List<Mention> mentions) {
        var single = new ArrayList<Mention>();
        for (int i = 0; i < mentions.size(); i++) {
            Mention mention = mentions.get(i);
            Mention next = i + 1 < mentions.size() ? mentions.get(i + 1) : null;
            if (mention.isNoPlace()) {
                continue;
            }
            if (next != null && takePair(mention, next)) {
                i++;
            } else if (isPlausible(mention, next)) {
                single.add(mention);
            }
        }
        // Those that are sure by themselves go first, since they help to settle the others.
        Set<String> sure = placesOf(single, paired);
        return single.size() < 2 ? sure : placesOf(single, sure);
    }

    /** The pairs' places, and those of the single mentions, given the places that are known to be named. */
    private Set<String> placesOf(List<Mention> single, Set<String> known) {
        var named = new HashSet<>(known);
        known.forEach(code -> named.add(Gazetteer.countryOf(code)));
        var places = new LinkedHashSet<>(paired);
        for (Mention mention : single) {
            String place = placeOf(mention, named);
            if (place != null) {
                places.add(place);
            }
        }
        return places;
    }

    /** Takes a town with its region or country, as in "Paris, Texas". */
    private boolean takePair(Mention first, Mention second) {
        String between = context.between(first, second);
        if (between == null
                || !(between.isEmpty()
                        || between.equals(",")
                        || between.equals("(")
                        || (profile && between.length() == 1))
                || !(profile || (context.hasCapital(first) && context.hasCapital(second)))) {
            return false;
        }
        var towns = new ArrayList<Meaning>();
        for (Meaning town : first.meanings()) {
            for (Meaning around : second.meanings()) {
                boolean bothDoubtful = town.need(column) == Need.PAIR && around.need(column) == Need.PAIR;
                boolean needsComma = around.need(column) == Need.PAIR
                        || (town.need(column) == Need.PAIR && around.role() == Role.COUNTRY);
                if (town.role() != Role.COUNTRY
                        && around.contains(town)
                        && (between.isEmpty() ? !needsComma : !bothDoubtful || around.role() == Role.ABBREVIATION)) {
                    towns.add(town);
                }
            }
        }
        // "Ohio, Texas" is a list of two states, although Texas has a village of that name.
        Meaning likeliest = best(first.meanings(), Set.of());
        if (towns.isEmpty()
                || (likeliest.role() != Role.TOWN
                        && likeliest.need(column) == Need.NOTHING
                        && towns.stream().noneMatch(town -> town.isInCountryOf(likeliest.code())))) {
            return false;
        }
        Meaning town = best(towns, Set.of());
        paired.add(Objects.requireNonNullElse(settle(town, towns, Set.of()), Gazetteer.countryOf(town.code())));
        return true;
    }

    private boolean isPlausible(Mention mention, @Nullable Mention next) {
        Need least = mention.leastNeed(column, null);
        if ((least == Need.PAIR && !profile) || (least != Need.NOTHING && !profile && !context.hasCapital(mention))) {
            return false;
        }
        boolean placeFollows = next != null
                && context.between(mention, next) != null
                && best(next.meanings(), Set.of()).need(column) == Need.NOTHING;
        return !context.isPartOfAnotherName(mention)
                && (placeFollows
                        || context.hasCue(mention)
                        || !(context.mayBeginAPerson(mention) || (!profile && context.mayBeInAnOrganisation(mention))));
    }

    private @Nullable String placeOf(Mention mention, Set<String> named) {
        Meaning meaning = best(mention.meanings(), named);
        // A place may have the same name several times over, as a town and a region do.
        Need need = mention.leastNeed(column, meaning.code());
        boolean alone = profile && context.standsAlone(mention);
        boolean capital = alone
                || (context.hasCapital(mention)
                        && !(meaning.role() == Role.ABBREVIATION && context.isAmongCapitals(mention)));
        boolean enough =
                switch (need) {
                    case NOTHING -> true;
                    case CAPITAL ->
                        capital && (meaning.size() >= LEAST_SIZE_IN_HASHTAG || !context.isPartOfHashtag(mention));
                    case CUE ->
                        alone
                                || (capital
                                        && !context.isPartOfHashtag(mention)
                                        && (context.hasCue(mention)
                                                || (Gazetteer.speaks(meaning.code(), language)
                                                        && meaning.role() != Role.ABBREVIATION
                                                        && context.isNameAsHashtag(mention))
                                                || (!Gazetteer.isCountry(meaning.code())
                                                        && named.contains(meaning.code()))));
                    // A small town's name tells enough in its own language, and a profile need not be in the post's.
                    case PAIR ->
                        alone
                                && meaning.role() != Role.ABBREVIATION
                                && !context.isWordOrGivenName(mention)
                                && isSureAtHome(meaning);
                    case NEVER -> false;
                };
        return enough ? settle(meaning, mention.meanings(), named) : null;
    }

    private static boolean isSureAtHome(Meaning meaning) {
        return Meaning.LANGUAGES.stream()
                .anyMatch(own -> Gazetteer.speaks(meaning.code(), own)
                        && meaning.need(Meaning.columnOf(own)).compareTo(Need.PAIR) < 0);
    }

    /** A rival in the same country leaves only the country, and one in another leaves nothing. */
    private @Nullable String settle(Meaning best, List<Meaning> meanings, Set<String> named) {
        String code = best.code();
        int lead = score(best, named);
        for (Meaning rival : meanings) {
            if (lead - score(rival, named) < CLEAR_LEAD && !rival.code().equals(best.code())) {
                if (!rival.isInCountryOf(code)) {
                    return null;
                }
                code = rival.role() == Role.COUNTRY || !Gazetteer.isCountry(rival.code())
                        ? Gazetteer.countryOf(code)
                        : code;
            }
        }
        return code;
    }

    private Meaning best(List<Meaning> meanings, Set<String> named) {
        Meaning best = meanings.get(0);
        int highest = Integer.MIN_VALUE;
        for (Meaning other : meanings) {
            int score = score(other, named);
            best = score > highest ? other : best;
            highest = Math.max(highest, score);
        }
        return best;
    }

    /** {@code named} has the country of each of its regions. */
    private int score(Meaning meaning, Set<String> named) {
        if (meaning.code().isEmpty()) {
            return 0;
        }
        int support = named.isEmpty() || !named.contains(Gazetteer.countryOf(meaning.code()))
                ? 0
                : !Gazetteer.isCountry(meaning.code()) && named.contains(meaning.code())
                        ? REGION_IS_NAMED
                        : COUNTRY_IS_NAMED;
        return meaning.size()
                + support
                + (meaning.role() == Role.COUNTRY ? IS_COUNTRY : 0)
                + (home != null && meaning.isInCountryOf(home)
                        ? IS_HOME
                        : Gazetteer.speaks(meaning.code(), language) ? SPEAKS_THE_LANGUAGE : 0);
    }
}
