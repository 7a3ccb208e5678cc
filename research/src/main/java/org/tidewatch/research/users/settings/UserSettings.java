package org.tidewatch.research.users.settings;

import static org.tidewatch.research.ResearchSettings.COHORTS;
import static org.tidewatch.research.ResearchSettings.DIMENSIONS;
import static org.tidewatch.research.ResearchSettings.EPOCHS;
import static org.tidewatch.research.ResearchSettings.FUSE;
import static org.tidewatch.research.ResearchSettings.MEAN_POSTS;
import static org.tidewatch.research.ResearchSettings.MIN_POSTS;
import static org.tidewatch.research.ResearchSettings.SWEEPS;
import static org.tidewatch.research.ResearchSettings.TOPICS;
import static org.tidewatch.research.ResearchSettings.VIEWS;
import static org.tidewatch.research.ResearchSettings.VIEW_WEIGHTS;
import static org.tidewatch.research.ResearchSettings.WALK_IN_OUT;
import static org.tidewatch.research.ResearchSettings.WALK_RETURN;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.research.Checks;

/**
 * Every choice that decides the vectors and the cohorts.
 *
 * @param fusions none for a single view. Cohorts and the plot use the first that is not tuned.
 * @param weights of views in weighted and deep CCA; a view that is not listed has 1
 * @param minPosts what a user, or a user in one period, needs for a vector; reposts count
 * @param meanPosts how many of those posts are drawn and encoded for {@link View#MEAN}
 * @param dimensions of CCA, and of every view that has no number of its own
 * @param sweeps of LDA's Gibbs sampler
 * @param epochs how often word2vec and Doc2Vec pass over the posts
 * @param walkReturn node2vec's p
 * @param walkInOut node2vec's q
 * @param cohorts 0 for none
 */
public record UserSettings(
        List<View> views,
        List<Fusion> fusions,
        Map<View, Double> weights,
        int minPosts,
        int meanPosts,
        int dimensions,
        int topics,
        int sweeps,
        int epochs,
        double walkReturn,
        double walkInOut,
        int cohorts,
        @Nullable PeriodLength period,
        Calendar calendar,
        long seed) {

    public UserSettings {
        Checks.require(
                views.size() >= (fusions.isEmpty() ? 1 : 2),
                VIEWS,
                VIEWS + " needs a view, and " + FUSE + " needs two or more");
        Checks.require(
                weights.isEmpty() || fusions.contains(Fusion.WGCCA) || fusions.contains(Fusion.DCCA),
                VIEW_WEIGHTS,
                VIEW_WEIGHTS + " needs " + FUSE + " wgcca or dcca");
        weights.forEach((view, weight) -> {
            Checks.require(
                    views.contains(view),
                    VIEW_WEIGHTS,
                    VIEW_WEIGHTS + " names " + view.id() + ", which is not in " + VIEWS);
            Checks.within(VIEW_WEIGHTS, weight, 0.001, 1_000);
        });
        Checks.within(EPOCHS, epochs, 1, 1_000);
        Checks.within(COHORTS, cohorts == 0 ? null : cohorts, 2, 100);
        Checks.within(MIN_POSTS, minPosts, 1, 1_000_000);
        Checks.within(MEAN_POSTS, meanPosts, 1, 1_000_000);
        Checks.within(DIMENSIONS, dimensions, 2, 512);
        Checks.within(TOPICS, topics, 2, 512);
        Checks.within(SWEEPS, sweeps, 1, 10_000);
        Checks.within(WALK_RETURN, walkReturn, 0.1, 10);
        Checks.within(WALK_IN_OUT, walkInOut, 0.1, 10);
    }

    /** Whether a view needs to know whom posts address or repost. */
    public boolean usesContacts() {
        return uses(View.Source.NETWORK) || uses(View.Source.REPOSTS);
    }

    public boolean usesWordsOfPosts() {
        return views.stream().anyMatch(View::readsWordsOfPosts);
    }

    public boolean usesText() {
        return cohorts > 0 || uses(View.Source.TEXT);
    }

    /** In the order of the views. */
    public double[] weightOfEachView() {
        return views.stream()
                .mapToDouble(view -> weights.getOrDefault(view, 1.0))
                .toArray();
    }

    private boolean uses(View.Source source) {
        return views.stream().anyMatch(view -> view.source() == source);
    }

    /** A number that is as good as random, and the same for the same seed and subject. */
    public long lotOf(long subject) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() ^ subject).nextLong();
    }
}
