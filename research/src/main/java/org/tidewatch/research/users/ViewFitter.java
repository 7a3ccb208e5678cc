package org.tidewatch.research.users;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.ViewInputs;
import org.tidewatch.research.users.algebra.TruncatedSvd;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.DocumentView;
import org.tidewatch.research.users.views.FactorView;
import org.tidewatch.research.users.views.FieldView;
import org.tidewatch.research.users.views.ImageView;
import org.tidewatch.research.users.views.ItemView;
import org.tidewatch.research.users.views.MeanView;
import org.tidewatch.research.users.views.Network;
import org.tidewatch.research.users.views.TopicView;
import org.tidewatch.research.users.views.WalkView;
import org.tidewatch.research.users.views.WordView;

/**
 * Fits the chosen views to a population.
 *
 * @param mean needed only for {@link View#MEAN}
 * @param images needed only for {@link View#IMAGES}
 */
record ViewFitter(
        Population population,
        UserSettings settings,
        ViewInputs inputs,
        @Nullable MeanView mean,
        @Nullable ImageView images) {

    /** In the order of the settings. The listener is given each model of topics, on any thread. */
    List<UserVectors> fit(BiConsumer<View, TopicView> topics) {
        // Encoding comes last: it takes longest, and another view may refuse the archive.
        Map<View, UserVectors> others = settings.views().parallelStream()
                .filter(view -> view != View.MEAN && view != View.IMAGES)
                .collect(Collectors.toMap(view -> view, view -> spaceOf(view, topics)));
        return settings.views().stream()
                .map(view -> Objects.requireNonNullElseGet(others.get(view), () -> spaceOf(view, topics)))
                .toList();
    }

    private UserVectors spaceOf(View view, BiConsumer<View, TopicView> topics) {
        int users = population.users().size();
        float[][] vectors =
                switch (view) {
                    case MEAN -> requireNonNull(mean).vectorsOf(population.rows());
                    case LSA ->
                        TruncatedSvd.coordinates(
                                population.terms().weigh(population.rows()),
                                users,
                                settings.dimensions(),
                                settings.seed());
                    case LDA, LDA_POSTS -> {
                        var model = new TopicView(population, view == View.LDA_POSTS, settings);
                        topics.accept(view, model);
                        yield model.vectors();
                    }
                    case DEEPWALK -> new WalkView(new Network(population), 1, 1, settings).vectorsOf(population);
                    case NODE2VEC ->
                        new WalkView(new Network(population), settings.walkReturn(), settings.walkInOut(), settings)
                                .vectorsOf(population);
                    case WORD2VEC -> WordView.vectorsOf(population, inputs.wordVectors(), settings);
                    case DOC2VEC, DOC2VEC_POSTS ->
                        new DocumentView(population, view == View.DOC2VEC_POSTS, settings).vectors();
                    case NMF -> FactorView.vectorsOf(population, settings);
                    case REPOSTS -> ItemView.ofReposts(population, settings);
                    case LIKES -> ItemView.ofLikes(population, inputs.likes(), settings);
                    case PROFILE -> FieldView.vectorsOf(population, inputs.fields(), settings);
                    case IMAGES -> requireNonNull(images).vectorsOf(population, inputs.images(), settings);
                };
        return UserVectors.of(view, vectors, users);
    }
}
