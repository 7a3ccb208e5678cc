package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.COHORTS;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixSparseCSC;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.series.Slice;
import org.tidewatch.research.users.algebra.Centres;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.Terms;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.views.Topic;

/**
 * Groups of users whose vectors point the same way.
 *
 * @param byAccount the name of each member's cohort
 */
public record Cohorts(List<Cohort> list, Map<Long, String> byAccount) {
    static final Cohorts NONE = new Cohorts(List.of(), Map.of());

    private static final int WORDS_SHOWN = 20;

    /** A word's weight is its mean TF-IDF in the cohort, less that in the other cohorts. */
    public record Cohort(String name, int users, List<Topic.Word> words) {}

    static void requireRoom(int cohorts, long users) {
        if (users < (long) cohorts * Disclosure.LEAST) {
            throw new TidewatchException(
                    (COHORTS + " %d needs %d users with a vector for each cohort, and there are %d in all.")
                            .formatted(cohorts, Disclosure.LEAST, users));
        }
    }

    static Cohorts of(Population population, UserVectors space, UserSettings settings, Predicate<String> isName) {
        requireRoom(settings.cohorts(), space.covered());
        IntFunction<double[]> pointOf = row -> Vectors.doubles(Vectors.unit(space.features(row)));
        int[] placed =
                IntStream.range(0, population.users().size()).filter(space::has).toArray();
        var centres =
                new Centres(Arrays.stream(placed).mapToObj(pointOf).toList(), settings.cohorts(), settings.seed());
        // A replay charts those in no cohort as a group of their own, so a few must not be left over.
        int authors = population.authors().size();
        int[] rows = authors - placed.length < Disclosure.LEAST
                ? IntStream.range(0, authors).toArray()
                : placed;
        int[] cohortOf = Arrays.stream(rows)
                .map(row -> centres.nearest(pointOf.apply(row)))
                .toArray();
        List<Profile> members =
                Arrays.stream(rows).mapToObj(population.rows()::get).toList();

        DMatrixSparseCSC weights = population.terms().weigh(members);
        List<Cohort> list = IntStream.range(0, centres.count())
                .mapToObj(cohort -> describe(cohort, cohortOf, weights, population.terms(), isName))
                .toList();
        var byAccount = new HashMap<Long, String>();
        for (int member = 0; member < rows.length; member++) {
            byAccount.put(
                    members.get(member).account(), list.get(cohortOf[member]).name());
        }
        return new Cohorts(list, byAccount);
    }

    private static Cohort describe(
            int cohort, int[] cohortOf, DMatrixSparseCSC weights, Terms terms, Predicate<String> isName) {
        int size = (int) Arrays.stream(cohortOf).filter(each -> each == cohort).count();
        var lifts = new double[terms.size()];
        var speakers = new int[terms.size()];
        for (int member = 0; member < cohortOf.length; member++) {
            boolean inside = cohortOf[member] == cohort;
            double share = inside ? 1.0 / size : -1.0 / (cohortOf.length - size);
            for (int entry = weights.col_idx[member]; entry < weights.col_idx[member + 1]; entry++) {
                lifts[weights.nz_rows[entry]] += share * weights.nz_values[entry];
                speakers[weights.nz_rows[entry]] += inside ? 1 : 0;
            }
        }
        List<Topic.Word> words = IntStream.range(0, lifts.length)
                .filter(term -> lifts[term] > 0 && speakers[term] >= Terms.MIN_USERS)
                .filter(term -> !(terms.isFrequent(term) && 2 * terms.usersOf(term) > cohortOf.length))
                .boxed()
                .sorted(Comparator.comparingDouble(term -> -lifts[term]))
                .filter(term -> terms.canBeShown(term, isName))
                .limit(WORDS_SHOWN)
                .map(term -> new Topic.Word(terms.word(term), lifts[term]))
                .toList();
        return new Cohort(Slice.COHORT + (cohort + 1), size, words);
    }
}
