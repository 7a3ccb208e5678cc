package org.tidewatch.research.users.corpus;

import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.research.users.Cohorts;

/**
 * Whom the study is of. Every view is fitted on the users alone, and gives a vector for each of the {@link #rows}.
 * Authors are in a seeded random order, so the first so many are a sample.
 */
public final class Population {
    private final List<Profile> users;
    private final List<Profile> others;
    private final List<Profile> rows;
    private final Terms terms;

    /** @param others the authors with too few posts */
    Population(List<Profile> users, List<Profile> others, List<Profile> periods, Terms terms) {
        this.users = users;
        this.others = others;
        this.terms = terms;
        List<Profile> few = others.size() < Disclosure.LEAST ? others : List.of();
        rows = Stream.of(users, few, periods).flatMap(List::stream).toList();
    }

    public List<Profile> users() {
        return users;
    }

    /** The users; then the other authors, if they are so few that {@link Cohorts} must place them; then the periods. */
    public List<Profile> rows() {
        return rows;
    }

    public List<Profile> authors() {
        return Stream.concat(users.stream(), others.stream()).toList();
    }

    public Terms terms() {
        return terms;
    }
}
