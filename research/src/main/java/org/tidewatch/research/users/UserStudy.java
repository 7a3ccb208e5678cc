package org.tidewatch.research.users;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.MeanView;
import org.tidewatch.research.users.views.Network;
import org.tidewatch.research.users.views.Topic;
import org.tidewatch.research.users.views.TopicView;
import org.tidewatch.research.users.views.WalkView;

/**
 * All that is made of a population without knowing any attribute.
 *
 * @param spaces the views, and then their fusions
 * @param main that of the cohorts, the drift and the map: the first fusion, or the only view
 */
public record UserStudy(
        Population population,
        List<UserVectors> spaces,
        UserVectors main,
        Map<View, List<Topic>> topics,
        Cohorts cohorts,
        List<Drift> drift) {

    /**
     * Fits each view, and then what rests on them.
     *
     * @param mean needed only for {@link View#MEAN}
     * @param isName knows the words that name an account, which are never shown
     */
    public static UserStudy of(
            Population population, UserSettings settings, @Nullable MeanView mean, Predicate<String> isName) {
        int users = population.users().size();
        Cohorts.requireRoom(settings.cohorts(), users);
        var topics = new ConcurrentSkipListMap<View, List<Topic>>();
        Function<View, UserVectors> spaceOf = view -> UserVectors.of(
                view,
                switch (view) {
                    case MEAN -> requireNonNull(mean).vectorsOf(population.rows());
                    case LSA -> lsaOf(population, settings);
                    case LDA, LDA_POSTS -> {
                        var model = new TopicView(population, view == View.LDA_POSTS, settings);
                        topics.put(view, model.topics(isName));
                        yield model.vectors();
                    }
                    case DEEPWALK -> new WalkView(new Network(population), 1, 1, settings).vectorsOf(population);
                    case NODE2VEC ->
                        new WalkView(new Network(population), settings.walkReturn(), settings.walkInOut(), settings)
                                .vectorsOf(population);
                },
                users);
        // Encoding comes last: it takes longest, and another view may refuse the archive.
        Map<View, UserVectors> others = settings.views().parallelStream()
                .filter(view -> view != View.MEAN)
                .collect(Collectors.toMap(view -> view, spaceOf));
        List<UserVectors> views = settings.views().stream()
                .map(view -> Objects.requireNonNullElseGet(others.get(view), () -> spaceOf.apply(view)))
                .toList();
        List<UserVectors> fused = settings.fusions().stream()
                .map(fusion -> UserVectors.of(fusion, views, settings.dimensions()))
                .toList();
        UserVectors main = (fused.isEmpty() ? views : fused).get(0);
        Cohorts cohorts = settings.cohorts() == 0 ? Cohorts.NONE : Cohorts.of(population, main, settings, isName);
        return new UserStudy(
                population,
                Stream.concat(views.stream(), fused.stream()).toList(),
                main,
                topics,
                cohorts,
                Drift.of(population, main, cohorts));
    }

    private static float[][] lsaOf(Population population, UserSettings settings) {
        return population.terms().size() == 0
                ? new float[population.rows().size()][0]
                : TruncatedSvd.coordinates(
                        population.terms().weigh(population.rows()),
                        population.users().size(),
                        settings.dimensions(),
                        settings.seed());
    }
}
