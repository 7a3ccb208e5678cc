package org.tidewatch.core.theme;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** How many voices have each feature of one kind in a period. Features are numbered from 0. */
final class FeatureCounts {
    private final PeriodPosts posts;
    private final Keys keys = new Keys();
    /** The features of all posts, one post after another. */
    private final int[] features;

    private final int[] starts;
    private final int[] voices;
    private final int[] weights;

    FeatureCounts(PeriodPosts posts, IntFunction<int[]> keysOfPost) {
        this.posts = posts;
        starts = new int[posts.size() + 1];
        for (int post = 0; post < posts.size(); post++) {
            starts[post + 1] = starts[post] + keysOfPost.apply(post).length;
        }
        features = new int[starts[posts.size()]];
        for (int post = 0; post < posts.size(); post++) {
            int at = starts[post];
            for (int key : keysOfPost.apply(post)) {
                features[at++] = keys.add(key);
            }
        }
        voices = new int[keys.size()];
        weights = new int[keys.size()];
        var lastVoice = new int[keys.size()];
        for (int post = 0; post < posts.size(); post++) {
            if (posts.isCounted(post)) {
                count(post, lastVoice);
            }
        }
    }

    private void count(int post, int[] lastVoice) {
        int voice = posts.voiceOf(post);
        int weight = posts.weightOf(post);
        for (int at = starts[post]; at < starts[post + 1]; at++) {
            int feature = features[at];
            if (lastVoice[feature] != voice) {
                lastVoice[feature] = voice;
                voices[feature]++;
                weights[feature] += weight;
            }
        }
    }

    int size() {
        return keys.size();
    }

    int keyOf(int feature) {
        return keys.get(feature);
    }

    /** {@link Keys#ABSENT} if no post has it. */
    int withKey(int key) {
        return keys.numberOf(key);
    }

    int voicesOf(int feature) {
        return voices[feature];
    }

    boolean hasMany(int feature) {
        return weights[feature] >= PeriodPosts.MANY;
    }

    /** The features that ten authors have. */
    int[] common() {
        return IntStream.range(0, size()).filter(this::hasMany).toArray();
    }

    /** The sorted posts of each of these distinct features. */
    int[][] postsOf(int[] wanted) {
        var lists = new Ints[size()];
        for (int feature : wanted) {
            lists[feature] = new Ints();
        }
        for (int post = 0; post < posts.size() && wanted.length > 0; post++) {
            for (int at = starts[post]; at < starts[post + 1]; at++) {
                if (lists[features[at]] != null) {
                    lists[features[at]].add(post);
                }
            }
        }
        var found = new int[wanted.length][];
        Arrays.setAll(found, i -> lists[wanted[i]].toArray());
        return found;
    }

    /** The same count, among some sorted posts alone. */
    FeatureVoices[] among(int[] members) {
        var seen = new Keys();
        var lastVoice = new int
                [Math.min(
                        size(),
                        Arrays.stream(members)
                                .map(post -> starts[post + 1] - starts[post])
                                .sum())];
        var counts = new int[lastVoice.length];
        var weighed = new int[lastVoice.length];
        for (int post : members) {
            for (int at = starts[post]; at < starts[post + 1] && posts.isCounted(post); at++) {
                if (hasMany(features[at])) {
                    int local = seen.add(keyOf(features[at]));
                    if (lastVoice[local] != posts.voiceOf(post)) {
                        lastVoice[local] = posts.voiceOf(post);
                        counts[local]++;
                        weighed[local] += posts.weightOf(post);
                    }
                }
            }
        }
        return IntStream.range(0, seen.size())
                .filter(local -> weighed[local] >= PeriodPosts.MANY)
                .mapToObj(local -> new FeatureVoices(seen.get(local), counts[local]))
                .toArray(FeatureVoices[]::new);
    }

    record FeatureVoices(int key, int voices) {}
}
