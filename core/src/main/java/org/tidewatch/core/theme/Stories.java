package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins the features of one event into one story, and gives each post to one story at most. */
final class Stories {
    private static final int MOST_FEATURES = 2000;
    /** A feature joins a story that has this part of its posts. */
    private static final double SHARED = 0.4;
    /** It also joins a story that means the same, as one in another language does. */
    private static final double SAME_MEANING = 0.65;
    /** A feature with a larger usual part brings many posts that have nothing to do with its rise. */
    private static final double MOSTLY_NEW = 0.2;
    /** Of those, a story takes only the ones that are this near. */
    private static final double RELATED = 0.3;
    /** A post with none of a story's features joins it if it is this near. */
    private static final double CLOSE = 0.55;

    private final PeriodPosts posts;
    private final Embeddings embeddings;
    private final List<Story> stories = new ArrayList<>();
    /** For each post, the place of its story plus one. */
    private final int[] owners;
    /** For each post, the least usual part among its story's features; 0 if it has none of them. */
    private final double[] usualParts;

    Stories(PeriodPosts posts, Embeddings embeddings) {
        this.posts = posts;
        this.embeddings = embeddings;
        owners = new int[posts.size()];
        usualParts = new double[posts.size()];
    }

    List<Story> all() {
        return stories;
    }

    void addRising(List<Feature> rising) {
        rising.stream()
                .sorted(Comparator.comparingDouble(Feature::strength).reversed().thenComparingInt(Feature::key))
                .limit(MOST_FEATURES)
                .forEach(this::addRising);
        List<Story> directed =
                stories.stream().filter(story -> story.direction != null).toList();
        var directions = new Directions(
                embeddings,
                directed.stream()
                        .map(story -> Objects.requireNonNull(story.direction))
                        .toList(),
                CLOSE);
        for (int post = 0; post < posts.size(); post++) {
            int nearest = owners[post] == 0 ? directions.nearest(post) : Directions.NONE;
            if (nearest != Directions.NONE) {
                directed.get(nearest).add(post);
                owners[post] = stories.indexOf(directed.get(nearest)) + 1;
            }
        }
    }

    /** Makes one story of features that did not rise, from the posts that are still free. */
    void addSteady(List<Feature> features) {
        var free = new Ints();
        features.forEach(feature ->
                Arrays.stream(feature.posts()).filter(post -> owners[post] == 0).forEach(free::add));
        if (posts.areMany(free.sortedDistinct())) {
            var story = new Story(features.get(0), false);
            story.features.addAll(features.subList(1, features.size()));
            stories.add(story);
            for (Feature feature : features) {
                take(stories.size(), feature.posts(), feature.usual().voices() / feature.voices());
            }
        }
    }

    /** How many voices the features of a story's members would have had anyway. */
    double expectedOf(Story story, int[] members) {
        int[] judged = withFeatures(members);
        double sum = 0;
        for (int post : judged) {
            sum += usualParts[post];
        }
        return judged.length == 0
                ? story.lead().usual().voices()
                : sum * posts.onePerVoice(members).length / judged.length;
    }

    /** A post of each voice that has one of its story's features. */
    int[] withFeatures(int[] members) {
        return posts.onePerVoice(Ints.filter(members, post -> usualParts[post] > 0));
    }

    private void addRising(Feature feature) {
        Embeddings.Direction direction = embeddings.directionOf(feature.posts());
        int owner = ownerOf(feature, direction);
        if (owner == 0) {
            int[] own = Ints.filter(related(feature, direction), post -> owners[post] == 0);
            if (posts.areMany(own)) {
                var story = new Story(feature, true);
                stories.add(story);
                take(stories.size(), own, feature.usualPart());
                story.direction = embeddings.directionOf(own);
            }
        } else {
            Story story = stories.get(owner - 1);
            story.features.add(feature);
            int before = story.size();
            take(owner, related(feature, story.direction), feature.usualPart());
            if (story.size() > 1.1 * before) {
                story.direction = embeddings.directionOf(story.members());
            }
        }
    }

    private int[] related(Feature feature, Embeddings.@Nullable Direction direction) {
        return direction == null || feature.usualPart() <= MOSTLY_NEW
                ? feature.posts()
                : Ints.filter(
                        feature.posts(),
                        post -> !embeddings.has(post) || embeddings.cosine(post, direction) >= RELATED);
    }

    private int ownerOf(Feature feature, Embeddings.@Nullable Direction direction) {
        var shared = new int[stories.size() + 1];
        for (int post : feature.posts()) {
            shared[owners[post]]++;
        }
        // Only the posts beyond the usual ones can be expected in the story.
        double added = feature.posts().length * (1 - feature.usualPart());
        int best = 0;
        double bestFit = 1;
        for (int owner = 1; owner < shared.length; owner++) {
            Embeddings.Direction other = stories.get(owner - 1).direction;
            double fit = Math.max(
                    shared[owner] / added / SHARED,
                    direction == null || other == null ? 0 : direction.cosine(other) / SAME_MEANING);
            if (fit >= bestFit) {
                best = owner;
                bestFit = fit;
            }
        }
        return best;
    }

    private void take(int owner, int[] wanted, double usualPart) {
        for (int post : wanted) {
            if (owners[post] == 0) {
                owners[post] = owner;
                usualParts[post] = usualPart;
                stories.get(owner - 1).add(post);
            } else if (owners[post] == owner) {
                usualParts[post] = Math.min(usualParts[post], usualPart);
            }
        }
    }
}
