package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts each post in the nearest group of like meaning: one that the history knows, or one that is found among the posts left over. */
final class MeaningGroups {
    /** The least cosine of a post and its group's direction. */
    static final double NEAR = 0.5;

    /** A group of about this size can go unnoticed day after day. */
    private static final double UNNOTICED = 4;
    /** Where a period has this many new groups, their usual size tells how large an unnoticed one can be. */
    private static final int MANY_NEW = 7;

    private static final double SPREAD_OF_NEW = 0.12;
    private static final int[] NO_KEYS = {};

    private final PeriodPosts posts;
    private final Past past;
    private final int today;
    private final List<MeaningPast.Group> groups;
    private final int[] groupOfPost;
    private final float[] cosines;
    private final FeatureCounts counts;
    private final List<Feature> features = new ArrayList<>();

    /** Unless the known groups are {@code settled}, a new one is taken to have been there before. */
    MeaningGroups(PeriodPosts posts, Embeddings embeddings, MeaningPast known, boolean settled, Past past, int today) {
        this.posts = posts;
        this.past = past;
        this.today = today;
        groups = new ArrayList<>(known.groups());
        groupOfPost = new int[posts.size()];
        cosines = new float[posts.size()];
        Arrays.fill(groupOfPost, Directions.NONE);
        assign(
                embeddings,
                groups.stream()
                        .map(group -> embeddings.directionOf(group.direction()))
                        .toList(),
                0);
        int[] knownGroupOfPost = groupOfPost.clone();
        int[] left = IntStream.range(0, posts.size())
                .filter(post -> groupOfPost[post] == Directions.NONE && embeddings.has(post) && posts.isCounted(post))
                .toArray();
        List<Embeddings.Direction> spots = DenseSpots.find(posts, embeddings, left);
        int[][] asKnown = membersOfGroups(groups.size());
        assign(embeddings, spots, groups.size());
        int[][] members = membersOfGroups(groups.size() + spots.size());
        var usualParts = new double[asKnown.length];
        for (int i = 0; i < asKnown.length; i++) {
            int voices = posts.onePerVoice(asKnown[i]).length;
            usualParts[i] = voices < UNNOTICED
                    ? 1
                    : Math.min(1, usualOf(groups.get(i), voices).voices() / voices);
            addFeature(i, members[i], null);
        }
        double unnoticed =
                settled ? unnoticedBeside(Arrays.copyOfRange(members, asKnown.length, members.length)) : posts.size();
        for (Embeddings.Direction spot : spots) {
            int[] own = members[groups.size()];
            addNew(spot, own, expectedOf(own, knownGroupOfPost, usualParts, unnoticed));
        }
        counts = new FeatureCounts(
                posts,
                post -> groupOfPost[post] == Directions.NONE
                        ? NO_KEYS
                        : new int[] {groups.get(groupOfPost[post]).key()});
    }

    /** The groups that have ten authors. */
    List<Feature> features() {
        return features;
    }

    /** How near a post is to its group; 0 if it has none. */
    float cosineOf(int post) {
        return cosines[post];
    }

    FeatureCounts counts() {
        return counts;
    }

    /** Those worth keeping. */
    List<MeaningPast.Group> groups() {
        return groups.stream().filter(group -> group.voices() > 0).toList();
    }

    private void assign(Embeddings embeddings, List<Embeddings.Direction> added, int first) {
        var directions = new Directions(embeddings, added, NEAR);
        for (int post = 0; post < posts.size(); post++) {
            int nearest = directions.nearest(post);
            if (nearest != Directions.NONE && directions.cosine() > cosines[post]) {
                cosines[post] = directions.cosine();
                groupOfPost[post] = first + nearest;
            }
        }
    }

    private int[][] membersOfGroups(int count) {
        List<Ints> members = Stream.generate(Ints::new).limit(count).toList();
        for (int post = 0; post < posts.size(); post++) {
            if (groupOfPost[post] != Directions.NONE) {
                members.get(groupOfPost[post]).add(post);
            }
        }
        return members.stream().map(Ints::toArray).toArray(int[][]::new);
    }

    private Usual usualOf(MeaningPast.Group group, int voices) {
        return past.of(group.key(), voices, group.since(), group.shareBefore());
    }

    private double unnoticedBeside(int[][] newGroups) {
        int[] sizes = Arrays.stream(newGroups)
                .mapToInt(group -> posts.onePerVoice(group).length)
                .sorted()
                .toArray();
        return sizes.length < MANY_NEW ? UNNOTICED : Math.max(UNNOTICED, sizes[sizes.length / 2]);
    }

    /** A post that a known group would have taken is as usual as that group's count. The others can only have been few. */
    private double expectedOf(int[] members, int[] knownGroupOfPost, double[] usualParts, double unnoticed) {
        double expected = 0;
        int unknown = 0;
        for (int post : posts.onePerVoice(members)) {
            if (knownGroupOfPost[post] == Directions.NONE) {
                unknown++;
            } else {
                expected += usualParts[knownGroupOfPost[post]];
            }
        }
        return expected + Math.min(unknown, Math.max(unnoticed, past.leastExpected()));
    }

    private void addNew(Embeddings.Direction spot, int[] members, double expected) {
        int key = Keys.combine(Arrays.hashCode(spot.bytes()), today);
        groups.add(new MeaningPast.Group(key, spot.bytes(), today, (float) (expected / posts.volume()), today, 0));
        addFeature(groups.size() - 1, members, new Usual(expected, SPREAD_OF_NEW, false));
    }

    private void addFeature(int place, int[] members, @Nullable Usual ofNew) {
        if (posts.areMany(members)) {
            MeaningPast.Group group = groups.get(place);
            int voices = posts.onePerVoice(members).length;
            groups.set(place, group.seenOn(today, voices));
            features.add(
                    ofNew == null
                            ? new Feature(
                                    group.key(), Feature.Kind.KNOWN_GROUP, members, voices, usualOf(group, voices))
                            : new Feature(group.key(), Feature.Kind.NEW_GROUP, members, voices, ofNew));
        }
    }
}
