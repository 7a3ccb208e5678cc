package org.tidewatch.core.coordination;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.post.Link;

/**
 * A post as the check for coordination reads it.
 *
 * @param authorKey changes daily; null where no author is known or may be kept
 * @param newAccount whether its author was not seen on the days before; null if that is not known
 * @param text masked; empty if it is concealed
 * @param embedding of any length and scale; null if the post was not scored
 * @param weight how many posts it stands for in a sample
 */
@SuppressWarnings("ArrayRecordComponent") // Posts are told apart by their ids.
public record CheckedPost(
        String id,
        long time,
        @Nullable String authorKey,
        @Nullable Boolean newAccount,
        String text,
        List<Link> links,
        float @Nullable [] embedding,
        double weight) {

    /** The posts with their {@code newAccount}. {@code returning} picks, from some authors' keys, those seen lately. */
    public static List<CheckedPost> withNewAccounts(List<CheckedPost> posts, UnaryOperator<Set<String>> returning) {
        Set<String> seen = returning.apply(posts.stream()
                .map(CheckedPost::authorKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
        return posts.stream()
                .map(post -> new CheckedPost(
                        post.id,
                        post.time,
                        post.authorKey,
                        post.authorKey == null ? null : !seen.contains(post.authorKey),
                        post.text,
                        post.links,
                        post.embedding,
                        post.weight))
                .toList();
    }

    /** For an embedding that is kept as a byte for each number. Null if that is missing or empty. */
    public static float @Nullable [] numbersOf(byte @Nullable [] embedding) {
        if (embedding == null || embedding.length == 0) {
            return null;
        }
        var numbers = new float[embedding.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = embedding[i];
        }
        return numbers;
    }
}
