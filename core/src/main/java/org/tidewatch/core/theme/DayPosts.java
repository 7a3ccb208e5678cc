package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.tidewatch.core.coordination.CheckedPost;

/**
 * One day's posts, under names that follow from their content alone. Themes take posts in the order of their names, and
 * pseudonyms differ between installations, which must find the same themes in the same files.
 */
final class DayPosts {

    private record Hashed(EmbeddedPost post, long hash) {}

    /** The posts of one author, in time order. */
    private record Author(List<Hashed> posts, long hash) {}

    private record Named(String id, String author, EmbeddedPost post) {}

    private final List<ThemePost> posts;
    private final Map<String, EmbeddedPost> byName = new HashMap<>();

    DayPosts(List<EmbeddedPost> given) {
        List<Author> authors = given.stream()
                .collect(Collectors.groupingBy(post -> Objects.requireNonNullElse(post.authorKey(), post.id())))
                .values()
                .stream()
                .map(DayPosts::authorOf)
                .sorted(Comparator.comparingLong(Author::hash))
                .toList();
        var named = new ArrayList<Named>(given.size());
        var namesakes = new HashMap<Long, Integer>();
        for (Author author : authors) {
            // By the first post, so that a live author keeps the name through the day.
            long first = author.posts().get(0).hash();
            String name = Long.toHexString(first) + " " + namesakes.merge(first, 1, Integer::sum);
            for (int i = 0; i < author.posts().size(); i++) {
                named.add(new Named(name + " " + i, name, author.posts().get(i).post()));
            }
        }
        named.forEach(one -> byName.put(one.id(), one.post()));
        posts = named.parallelStream()
                .map(one -> one.post().forThemes(one.id(), one.post().authorKey() == null ? null : one.author()))
                .toList();
    }

    /** In an order that has nothing to do with what they say. */
    List<ThemePost> all() {
        return posts;
    }

    EmbeddedPost originalOf(ThemePost post) {
        return Objects.requireNonNull(byName.get(post.id()));
    }

    /** At most so many of these posts, evenly spread. {@code share} is the chance that a post is among {@code from}. */
    List<CheckedPost> toCheck(List<ThemePost> from, int most, double share) {
        List<ThemePost> sample = spread(from, most);
        double weight = from.size() / share / sample.size();
        return sample.stream().map(post -> originalOf(post).forCheck(weight)).toList();
    }

    static <T> List<T> spread(List<T> from, int most) {
        if (from.size() <= most) {
            return from;
        }
        var sample = new ArrayList<T>(most);
        for (long i = 0; i < most; i++) {
            sample.add(from.get((int) (i * from.size() / most)));
        }
        return sample;
    }

    private static Author authorOf(List<EmbeddedPost> posts) {
        List<Hashed> hashed = posts.stream()
                .map(post -> new Hashed(post, hashOf(post)))
                .sorted(Comparator.comparingLong((Hashed one) -> one.post().time())
                        .thenComparingLong(Hashed::hash))
                .toList();
        long hash = 0;
        for (Hashed one : hashed) {
            hash = hash * 31 + one.hash();
        }
        return new Author(hashed, hash);
    }

    private static long hashOf(EmbeddedPost post) {
        // Mixed again, since the posts of a busy day were chosen for their low draws.
        long draw = Double.doubleToLongBits(EmbeddedPost.drawOf(post.time(), post.text()));
        return Long.reverse(draw + Objects.hashCode(post.language())) * 0x9E3779B97F4A7C15L;
    }
}
