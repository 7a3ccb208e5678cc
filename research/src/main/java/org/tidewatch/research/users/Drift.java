package org.tidewatch.research.users;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;

/**
 * How far a group's users moved in one period.
 *
 * @param distance the mean cosine distance of each from their own vector in the last earlier period that has one
 */
public record Drift(String group, LocalDate period, long users, double distance) {
    private static final String ALL = "all";

    /** For all users and for each cohort, wherever enough of them have both vectors. */
    static List<Drift> of(Population population, UserVectors space, Cohorts cohorts) {
        var distances = new TreeMap<String, SortedMap<LocalDate, SummaryStatistics>>();
        var last = new HashMap<Long, float[]>();
        for (int row = 0; row < population.rows().size(); row++) {
            Profile profile = population.rows().get(row);
            LocalDate period = profile.period();
            if (period == null || !space.has(row)) {
                continue;
            }
            float[] now = Vectors.unit(space.features(row));
            float[] before = last.put(profile.account(), now);
            if (before != null) {
                Stream.concat(
                                Stream.of(ALL),
                                Stream.ofNullable(cohorts.byAccount().get(profile.account())))
                        .forEach(group -> distances
                                .computeIfAbsent(group, unused -> new TreeMap<>())
                                .computeIfAbsent(period, unused -> new SummaryStatistics())
                                .addValue(1 - Vectors.dot(before, now)));
            }
        }
        var drifts = new ArrayList<Drift>();
        distances.forEach((group, periods) -> periods.forEach((period, statistics) -> {
            if (statistics.getN() >= Disclosure.LEAST) {
                drifts.add(new Drift(group, period, statistics.getN(), statistics.getMean()));
            }
        }));
        return drifts;
    }
}
