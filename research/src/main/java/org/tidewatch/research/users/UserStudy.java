package org.tidewatch.research.users;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.Topic;

/**
 * All that is made of a population without knowing any attribute.
 *
 * @param main the space of the cohorts, the drift and the map: the first fusion, or the only view
 */
public record UserStudy(
        Population population,
        List<UserVectors> views,
        List<UserVectors> fused,
        UserVectors main,
        Map<View, List<Topic>> topics,
        Cohorts cohorts,
        List<Drift> drift) {

    /**
     * Fits each view, and then what rests on them.
     *
     * @param isName knows the words that name an account, which are never shown
     */
    static UserStudy of(ViewFitter fitter, Predicate<String> isName) {
        Population population = fitter.population();
        UserSettings settings = fitter.settings();
        Cohorts.requireRoom(settings.cohorts(), population.users().size());
        var topics = new ConcurrentSkipListMap<View, List<Topic>>();
        List<UserVectors> views = fitter.fit((view, model) -> topics.put(view, model.topics(isName)));
        List<UserVectors> fused = settings.fusions().parallelStream()
                .filter(fusion -> fusion != Fusion.TUNED)
                .map(fusion -> UserVectors.of(fusion, views, settings))
                .toList();
        UserVectors main = (fused.isEmpty() ? views : fused).get(0);
        Cohorts cohorts = settings.cohorts() == 0 ? Cohorts.NONE : Cohorts.of(population, main, settings, isName);
        return new UserStudy(population, views, fused, main, topics, cohorts, Drift.of(population, main, cohorts));
    }

    /** The views, and then their fusions. */
    public List<UserVectors> spaces() {
        return Stream.concat(views.stream(), fused.stream()).toList();
    }
}
