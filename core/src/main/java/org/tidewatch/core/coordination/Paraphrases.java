package org.tidewatch.core.coordination;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the largest group of texts that say one thing, by their embeddings. The first posts on a real event are as
 * close to each other as paraphrases. But they come amid retweets and looser remarks, and a ring's posts stand alone.
 */
final class Paraphrases {
    /** The least cosine of a text with the centre of its group. */
    private static final double CLOSE = 0.68;
    /** The least mean of those cosines. */
    private static final double TIGHT = 0.78;
    /** From this cosine on, a post outside the group is on its subject. */
    private static final double RELATED = 0.5;
    /** For each of the group's posts. */
    private static final double MOST_RELATED = 0.2;
    /** A ring posts at one time, so the search compares each text with only so many that follow it. */
    private static final int NEIGHBOURS = 24;

    private static final int STARTS = 5;
    private static final int ROUNDS = 3;

    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    private record Point(DistinctText text, long time, float[] unit) {}

    private final List<Point> points = new ArrayList<>();

    private Paraphrases(List<DistinctText> texts) {
        for (DistinctText text : texts) {
            CheckedPost post = text.posts.get(0);
            if (post.embedding() != null) {
                points.add(new Point(text, post.time(), unit(post.embedding())));
            }
        }
        points.sort(Comparator.comparingLong(Point::time));
    }

    /** Empty if there is none. {@code around} are all posts that are known of the time, the texts' own included. */
    static List<DistinctText> among(List<DistinctText> texts, List<CheckedPost> around) {
        var search = new Paraphrases(texts);
        return IntStream.range(0, search.points.size())
                .mapToObj(search::nearby)
                .filter(start -> start.size() > 2)
                .sorted(Comparator.comparingInt(start -> -start.size()))
                .limit(STARTS)
                .map(search::grow)
                .filter(group -> isLarge(group) && isTight(group) && standsAlone(group, around))
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .map(Point::text)
                .toList();
    }

    private List<Point> nearby(int at) {
        return closeTo(points.get(at).unit(), points.subList(at, Math.min(points.size(), at + NEIGHBOURS)));
    }

    private List<Point> grow(List<Point> start) {
        List<Point> group = start;
        for (int round = 0; round < ROUNDS && !group.isEmpty(); round++) {
            group = closeTo(centreOf(group), points);
        }
        return group;
    }

    private static boolean isLarge(List<Point> group) {
        return group.stream().mapToInt(point -> point.text().posts.size()).sum() >= CoordinationCheck.LEAST_ACCOUNTS;
    }

    private static boolean isTight(List<Point> group) {
        float[] centre = centreOf(group);
        double sum =
                group.stream().mapToDouble(point -> dot(centre, point.unit())).sum();
        return sum >= TIGHT * group.size();
    }

    private static boolean standsAlone(List<Point> group, List<CheckedPost> around) {
        float[] centre = centreOf(group);
        Set<String> own = DistinctText.postsOf(group.stream().map(Point::text).toList()).stream()
                .map(CheckedPost::id)
                .collect(Collectors.toSet());
        // A few of the group may be bystanders from other times.
        long from = group.get(group.size() / 10).time();
        long to = group.get(group.size() - 1 - group.size() / 10).time();
        long most = (long) (MOST_RELATED * own.size());
        long related = around.stream()
                .filter(post -> post.time() >= from && post.time() <= to && !own.contains(post.id()))
                .filter(post -> post.embedding() != null && dot(centre, unit(post.embedding())) >= RELATED)
                .limit(most + 1)
                .count();
        return related <= most;
    }

    private static List<Point> closeTo(float[] centre, List<Point> points) {
        return points.stream()
                .filter(point -> dot(centre, point.unit()) >= CLOSE)
                .toList();
    }

    private static float[] centreOf(List<Point> group) {
        var sum = new float[group.get(0).unit().length];
        for (Point point : group) {
            for (int i = 0; i < Math.min(sum.length, point.unit().length); i++) {
                sum[i] += point.unit()[i];
            }
        }
        return unit(sum);
    }

    private static float[] unit(float[] vector) {
        float length = (float) Math.sqrt(dot(vector, vector));
        var unit = new float[vector.length];
        for (int i = 0; i < unit.length && length > 0; i++) {
            unit[i] = vector[i] / length;
        }
        return unit;
    }

    /** Embeddings of different lengths come from different models, and cannot be compared. */
    private static float dot(float[] one, float[] other) {
        float sum = 0;
        for (int i = 0; i < one.length && one.length == other.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }
}
