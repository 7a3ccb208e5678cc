package org.tidewatch.scorer.graph;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** What a graph may ask about a batch of posts, whose tokens follow one another with no padding. */
public enum Input {
    /** Each token's id. */
    IDS(1),
    /** Each token's place in its post. */
    POSITIONS(1),
    /** The number of each token's post. */
    OWNERS(1),
    /** The number of each post, as a column. */
    POSTS(2),
    /** The tokens in each post, as a column. */
    LENGTHS(2),
    /** Where each post begins. */
    STARTS(1),
    /** Where each post begins, and where the last ends. */
    BOUNDS(1),
    /** The number of posts, and the length of the longest. */
    GRID(1),
    /** Where each token would lie in that grid, and then each cell that would be padding. */
    CELLS(2);

    final int rank;

    Input(int rank) {
        this.rank = rank;
    }

    public int[] values(long[][] posts) {
        return switch (this) {
            case IDS -> eachToken(posts, (post, position) -> (int) posts[post][position]);
            case POSITIONS -> eachToken(posts, (post, position) -> position);
            case OWNERS -> eachToken(posts, (post, position) -> post);
            case POSTS -> IntStream.range(0, posts.length).toArray();
            case LENGTHS -> lengths(posts).toArray();
            case STARTS -> Arrays.copyOf(bounds(posts), posts.length);
            case BOUNDS -> bounds(posts);
            case GRID -> new int[] {posts.length, longest(posts)};
            case CELLS -> cells(posts);
        };
    }

    public long[] shape(long[][] posts, int values) {
        return rank == 1 ? new long[] {values} : new long[] {posts.length, values / posts.length};
    }

    private static int[] eachToken(long[][] posts, IntBinaryOperator value) {
        var values = new int[lengths(posts).sum()];
        int token = 0;
        for (int post = 0; post < posts.length; post++) {
            for (int position = 0; position < posts[post].length; position++) {
                values[token++] = value.applyAsInt(post, position);
            }
        }
        return values;
    }

    private static int[] bounds(long[][] posts) {
        var bounds = new int[posts.length + 1];
        for (int post = 0; post < posts.length; post++) {
            bounds[post + 1] = bounds[post] + posts[post].length;
        }
        return bounds;
    }

    private static int[] cells(long[][] posts) {
        int longest = longest(posts);
        var cells = new int[posts.length * longest];
        int token = 0;
        int padding = lengths(posts).sum();
        for (int post = 0; post < posts.length; post++) {
            for (int position = 0; position < longest; position++) {
                cells[position < posts[post].length ? token++ : padding++] = post * longest + position;
            }
        }
        return cells;
    }

    private static int longest(long[][] posts) {
        return lengths(posts).max().orElseThrow();
    }

    private static IntStream lengths(long[][] posts) {
        return Arrays.stream(posts).mapToInt(post -> post.length);
    }
}
