package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the features of one event into one story, and gives each post to one story at most. */
final class Stories {
    private static final int MOST_FEATURES = 2000;
    /** A feature joins a story that has this part of its posts. */
    private static final double SHARED = 0.4;
    /** It also joins a story that means the same, as one in another language does. */
    private static final double SAME_MEANING = 0.65;
    /** Two stories that are this near are one if enough posts have the other's new terms, as a part of the weaker. */
    private static final double LIKE_MEANING = 0.4;

    private static final double TIED = 0.3;
    /** Of a feature that is not mostly new, a story takes only the posts that are this near. */
    private static final double RELATED = 0.3;
    /** A post with none of a story's features joins it if it is this near. */
    private static final double CLOSE = 0.55;
    /** Among more posts, more are that near by chance. */
    private static final double CLOSER_IF_TENFOLD = 0.07;

    private static final double SMALL_VOLUME = 1500;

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
        return stories.stream().filter(story -> story.size() > 0).toList();
    }

    void addRising(List<Feature> rising, MeaningGroups groups) {
        rising.stream()
                .sorted(Comparator.comparingDouble(Feature::strength).reversed().thenComparingInt(Feature::key))
                .limit(MOST_FEATURES)
                .forEach(this::addRising);
        joinRelated();
        addClosePosts(groups);
    }

    /** A post stays in a group of its usual size unless it is nearer to the story. */
    private void addClosePosts(MeaningGroups groups) {
        var inUsualGroup = new BitSet();
        groups.features().stream()
                .filter(group -> group.usualPart() > 0.5)
                .forEach(group -> Arrays.stream(group.posts()).forEach(inUsualGroup::set));
        int[] directed = IntStream.range(0, stories.size())
                .filter(place -> stories.get(place).size() > 0 && stories.get(place).direction != null)
                .toArray();
        var directions = new Directions(
                embeddings,
                Arrays.stream(directed)
                        .mapToObj(place -> Objects.requireNonNull(stories.get(place).direction))
                        .toList(),
                CLOSE + CLOSER_IF_TENFOLD * Math.min(2, Math.log10(Math.max(1, posts.volume() / SMALL_VOLUME))));
        for (int post = 0; post < posts.size(); post++) {
            int nearest = owners[post] == 0 ? directions.nearest(post) : Directions.NONE;
            if (nearest != Directions.NONE
                    && (!inUsualGroup.get(post) || directions.cosine() > groups.cosineOf(post))) {
                owners[post] = directed[nearest] + 1;
                stories.get(directed[nearest]).add(post);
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

    /** For each voice that has one of its story's features, the part of that feature which is usual. The least comes first. */
    double[] usualPartsOf(int[] members) {
        return Arrays.stream(posts.onePerVoice(Ints.filter(members, post -> usualParts[post] > 0)))
                .mapToDouble(post -> usualParts[post])
                .sorted()
                .toArray();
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

    /** An event in two languages often starts as two stories, and the features that tie them come later. */
    private void joinRelated() {
        for (int later = 1; later < stories.size(); later++) {
            Story story = stories.get(later);
            int[] members = story.members();
            for (int earlier = 0; earlier < later; earlier++) {
                Story stronger = stories.get(earlier);
                if (stronger.size() > 0 && belongsTo(stronger, story)) {
                    for (int post : members) {
                        owners[post] = earlier + 1;
                    }
                    stronger.absorb(story);
                    break;
                }
            }
        }
    }

    private boolean belongsTo(Story stronger, Story story) {
        if (stronger.direction == null || story.direction == null) {
            return false;
        }
        double cosine = stronger.direction.cosine(story.direction);
        if (cosine >= SAME_MEANING || cosine < LIKE_MEANING) {
            return cosine >= SAME_MEANING;
        }
        int[] voices = posts.onePerVoice(story.members());
        int ties = Ints.filter(voices, stronger::hasNewTermIn).length
                + Ints.filter(posts.onePerVoice(stronger.members()), story::hasNewTermIn).length;
        return ties >= TIED * voices.length;
    }

    private int[] related(Feature feature, Embeddings.@Nullable Direction direction) {
        return direction == null || feature.isMostlyNew()
                ? feature.posts()
                : Ints.filter(
                        feature.posts(),
                        post -> !embeddings.has(post) || embeddings.cosine(post, direction) >= RELATED);
    }

    private int ownerOf(Feature feature, Embeddings.@Nullable Direction direction) {
        var shared = new int[stories.size() + 1];
        for (int post : posts.onePerVoice(feature.posts())) {
            shared[owners[post]]++;
        }
        // Only the posts beyond the usual ones can be expected in the story.
        double added = feature.voices() * (1 - feature.usualPart());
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
